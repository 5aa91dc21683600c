#include "model/partition.h"

#include <math.h>
#include <stdlib.h>

#include "base/vector.h"

typedef struct {
    size_t cluster;
    cmx_part_cell cell;
} placed;

size_t cmx_class_holding(const cmx_sample *sample, double size)
{
    const cmx_class *c = sample->classes;
    double noise = isinf(size) ? 0 : 1e-9 * fabs(size);
    size_t at = 0;

    for (size_t end = sample->n_classes; at < end;) {
        size_t middle = (at + end) / 2;

        if (c[middle].upper < size - noise)
            at = middle + 1;
        else
            end = middle;
    }
    if (at == sample->n_classes || c[at].lower > size + noise)
        return sample->n_classes;

    /* A size that marks a limit belongs to the class that it names. */
    bool next_is_nearer = at + 1 < sample->n_classes && c[at + 1].lower <= size + noise &&
                          fabs(c[at + 1].value - size) < fabs(c[at].value - size);

    return at + next_is_nearer;
}

static int compare_placed(const void *left, const void *right)
{
    const placed *a = left, *b = right;

    if (a->cluster != b->cluster)
        return a->cluster < b->cluster ? -1 : 1;
    if (a->cell.class_at != b->cell.class_at)
        return a->cell.class_at < b->cell.class_at ? -1 : 1;
    return a->cell.label - b->cell.label;
}

static double *count_in(const cmx_sample *sample, size_t class_at, int label)
{
    return label ? &sample->known[class_at * (size_t)sample->n_groups + (size_t)label - 1]
                 : &sample->classes[class_at].count;
}

/* A sample like `like`, with room for n classes and no counts. */
static bool start_sample(const cmx_sample *like, size_t n, cmx_pool *pool, cmx_sample *sample)
{
    *sample = *like;
    sample->classes = cmx_pool_alloc(pool, n, sizeof *sample->classes);
    if (like->known)
        sample->known = cmx_pool_alloc(pool, n, (size_t)like->n_groups * sizeof *sample->known);
    return !pool->failed;
}

bool cmx_partition_init(cmx_partition *p, const cmx_sample *sample, const cmx_clusters *rows,
                        const int *label_of, cmx_pool *pool)
{
    cmx_pool scratch = {0};
    placed *all = cmx_pool_alloc(&scratch, rows->n, sizeof *all);
    cmx_sample sums;
    size_t n = 0, kept = 0;

    *p = (cmx_partition){*sample, cmx_pool_alloc(pool, rows->n, sizeof *p->cells),
                         cmx_pool_alloc(pool, rows->n, sizeof *p->ends),
                         cmx_pool_alloc(pool, rows->n, sizeof *p->cluster), 0};
    pool->failed |= !start_sample(sample, sample->n_classes, &scratch, &sums);
    for (const cmx_clustered *row = rows->rows; !pool->failed && row < rows->rows + rows->n;
         row++) {
        cmx_part_cell cell = {cmx_class_holding(sample, row->size), label_of[row->label],
                              row->count};

        if (cell.class_at == sample->n_classes || (row->label && !cell.label) ||
            !(row->count * *count_in(sample, cell.class_at, cell.label) > 0))
            continue;
        *count_in(&sums, cell.class_at, cell.label) += row->count;
        all[n++] = (placed){row->cluster, cell};
    }
    if (n > 0)
        qsort(all, n, sizeof *all, compare_placed);
    for (size_t i = 0; i < n; i++) {
        cmx_part_cell cell = all[i].cell;

        cell.count *= *count_in(sample, cell.class_at, cell.label) /
                      *count_in(&sums, cell.class_at, cell.label);
        if (i == 0 || all[i].cluster != all[i - 1].cluster)
            p->cluster[p->n_parts++] = all[i].cluster;
        if (i > 0 && compare_placed(&all[i - 1], &all[i]) == 0)
            p->cells[kept - 1].count += cell.count;
        else
            p->cells[kept++] = cell;
        p->ends[p->n_parts - 1] = kept;
    }
    cmx_pool_free(&scratch);
    return !pool->failed;
}

bool cmx_one_part(const cmx_partition *p, size_t part, double scale, cmx_pool *pool,
                  cmx_sample *sample)
{
    const cmx_part_cell *first = p->cells + (part > 0 ? p->ends[part - 1] : 0),
                        *end = p->cells + p->ends[part];

    if (!start_sample(&p->whole, (size_t)(end - first), pool, sample))
        return false;
    sample->n_classes = 0;
    for (const cmx_part_cell *cell = first; cell < end; cell++) {
        if (cell == first || cell->class_at != cell[-1].class_at) {
            sample->classes[sample->n_classes] = p->whole.classes[cell->class_at];
            sample->classes[sample->n_classes++].count = 0;
        }
        *count_in(sample, sample->n_classes - 1, cell->label) = scale * cell->count;
    }
    return true;
}

bool cmx_mix_parts(const cmx_partition *p, const double *times, cmx_pool *pool, cmx_sample *sample)
{
    if (!start_sample(&p->whole, p->whole.n_classes, pool, sample))
        return false;
    for (size_t i = 0; i < sample->n_classes; i++) {
        sample->classes[i] = p->whole.classes[i];
        sample->classes[i].count = 0;
    }
    for (size_t part = 0, i = 0; part < p->n_parts; part++)
        for (; i < p->ends[part]; i++)
            *count_in(sample, p->cells[i].class_at, p->cells[i].label) +=
                times[part] * p->cells[i].count;
    return true;
}
