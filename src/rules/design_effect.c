#include "rules/design_effect.h"

#include "base/vector.h"

#include <math.h>

enum { CUTS = 3 };

typedef double cell_counts[CUTS + 1]; /* below each quartile, and in all */

static void tabulate(const cmx_clusters *clusters, const cmx_sample *sample, cell_counts *table,
                     double *totals)
{
    const cmx_class *first = sample->classes, *last = first + sample->n_classes - 1;
    double cuts[CUTS + 1] = {[CUTS] = INFINITY};

    for (int c = 0; c < CUTS; c++)
        cuts[c] = cmx_sample_quantile(sample, (c + 1.0) / (CUTS + 1));
    for (const cmx_clustered *row = clusters->rows; row < clusters->rows + clusters->n; row++) {

        if (row->label || row->size < cmx_min(first->lower, first->value) ||
            row->size > cmx_max(last->upper, last->value))
            continue;

        for (int c = 0; c <= CUTS; c++)
            if (row->size <= cuts[c]) {
                table[row->cluster][c] += row->count;
                totals[c] += row->count;
            }
    }
}

cmx_design cmx_design_of(const cmx_clusters *clusters, const cmx_sample *sample, double scale,
                         cmx_pool *pool)
{
    cell_counts *table = cmx_pool_alloc(pool, clusters->n_clusters, sizeof *table), totals = {0};
    cmx_design design = {NAN, 0};

    if (!table)
        return design;

    tabulate(clusters, sample, table, totals);
    for (size_t h = 0; h < clusters->n_clusters; h++)
        design.clusters += table[h][CUTS] > 0;
    for (int c = 0; c < CUTS && design.clusters > 1; c++) {
        double share = totals[c] / totals[CUTS], m = (double)design.clusters, squares = 0;

        for (size_t h = 0; h < clusters->n_clusters; h++)
            squares += cmx_square(table[h][c] - share * table[h][CUTS]);
        double binomial = totals[CUTS] * share * (1 - share);
        design.effect = fmax(
            design.effect, binomial > 0 ? cmx_max(scale * squares * m / (m - 1) / binomial, 1) : 1);
    }
    cmx_pool_release(pool, table);
    return design;
}
