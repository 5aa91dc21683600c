/* Each cohort's probability against size, with the cut-offs. */
#include "base/vector.h"
#include "plot/kinds/bars.h"

#include <math.h>
#include <string.h>

/* The strip above the curves, in mm, that holds the cohorts' names. */
static const double strip = 3.2;

static void add_cutoffs(cmx_figure *f, const cmx_analysis *a)
{
    double per_mm = (f->x.upper - f->x.lower) / f->panel_width, free_from = f->x.lower;
    int decimals = (int)cmx_clamp(2.9 - log10(f->x.upper - f->x.lower), 0, 12);

    for (int i = 0; i < a->findings.targets.n_cutoffs; i++) {
        double size = a->findings.targets.cutoffs[i].size;
        const char *text = cmx_string(f, "%.*f", decimals, size);
        double half = per_mm * (cmx_lettering_width(text, CMX_TIC_POINTS) / 2 + 0.3);

        cmx_command(f,
                    "set arrow from %#.9g, 0 to %#.9g, 1 nohead back lc rgb faint lw 0.8 dt (2,3)",
                    size, size);
        if (f->sheet.panels == 1 && size - half > free_from && size + half < f->x.upper) {
            cmx_panel_label(f, text, size, f->y.lower / 2, "rgb ink");
            free_from = size + half;
        }
    }
}

static void add_cohort(cmx_figure *f, const cmx_analysis *a, int j, const double *sizes, size_t n,
                       double *free_from)
{
    const char *block = cmx_block(f, "cohort"), *name = cmx_name_of(&f->pool, a, j);
    double sum = 0, weight = 1e-300, per_mm = (f->x.upper - f->x.lower) / f->panel_width;
    cmx_density density;

    cmx_density_init(&density, &a->choice.mixture);
    if (a->findings.is_recounted)
        memcpy(density.weight, a->findings.fitted_weights, sizeof density.weight);
    for (size_t i = 0; i < n; i++) {
        double membership[CMX_MAX_COHORTS], pull;

        cmx_density_at(&density, sizes[i], sizes[i], membership);
        CMX_ROW(f, sizes[i], membership[j] > 0.002 ? membership[j] : NAN);
        pull = pow(membership[j], 8) * (i > 0 ? sizes[i] - sizes[i - 1] : 0);
        sum += pull * sizes[i];
        weight += pull;
    }
    cmx_layer(f, "%s with lines %s", block, cmx_line_of(f, cmx_series_of(a, j)));

    name = cmx_shortened(&f->pool, name, CMX_TIC_POINTS, f->panel_width / 3);
    double half = per_mm * (cmx_lettering_width(name, CMX_TIC_POINTS) / 2 + 0.3);
    double x = cmx_max(cmx_min(sum / weight, f->x.upper - half), *free_from + half);
    if (f->y.upper > 1.05 && x + half <= f->x.upper + per_mm && fabs(x - sum / weight) < 2 * half) {
        cmx_panel_label(f, name, x, (1.02 + f->y.upper) / 2, cmx_colour_of(f, cmx_series_of(a, j)));
        *free_from = x + half;
    }
}

static void fill_panel(cmx_figure *f, const cmx_analysis *a, const void *context)
{
    bool alone = f->sheet.panels == 1;
    double above = f->panel_height > 12 ? strip : 0.2,
           below = alone && a->findings.targets.n_cutoffs > 0 ? strip : 0;
    double per_mm = 1 / (f->panel_height - above - below), free_from;

    cmx_x_axis(f, *(const cmx_interval *)context);
    cmx_y_axis_with(f, (cmx_interval){-below * per_mm, 1 + above * per_mm},
                    f->panel_height > 12 ? "\"0\" 0, \"0.5\" 0.5, \"1\" 1" : "\"0\" 0, \"1\" 1");
    if (!cmx_is_fitted(a))
        return;

    const double *sizes;
    size_t n = cmx_curve_sizes(f, a, cmx_sample_span(&a->prepared.sample), &sizes);
    if (a->task.settings->min_probability > 0)
        cmx_layer(f, "%#.6g lc rgb faint lw 0.8 dt (6,3)", a->task.settings->min_probability);
    add_cutoffs(f, a);
    free_from = f->x.lower;
    for (int j = 0; j < a->choice.mixture.k; j++)
        add_cohort(f, a, j, sizes, n, &free_from);
}

cmx_status cmx_draw_membership(cmx_figure *f, cmx_error *err)
{
    cmx_interval span = cmx_padded(cmx_drawn_span(f->study), 0.03);

    (void)err;
    f->sheet = (cmx_sheet){cmx_axis_title(f, 0), "Probability of cohort", .usual_height = 17,
                           .least_height = 6.5, .y_tic_width = 3.6};
    cmx_panel_per_sample(f, fill_panel, &span);
    return CMX_OK;
}
