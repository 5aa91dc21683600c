/* Animals of several traits on the first two canonical axes; for two groups, which have only one,
 * a histogram of each along it. */
#include <math.h>

#include "base/vector.h"
#include "plot/frame.h"
#include "plot/kinds/kinds.h"
#include "plot/panel.h"

enum { MOST_POINTS = 3000, BINS = 28 };

typedef struct {
    const cmx_analysis *of;
    cmx_discriminant found;
    cmx_interval range[2];
} projection;

static double score_of(const projection *p, size_t row, int axis)
{
    return cmx_linear_at(&p->found.axes[axis], &p->of->traits->groups,
                         cmx_traits_of(&p->of->traits->animals, row));
}

static projection project(const cmx_analysis *a)
{
    projection p = {a, .range = {{-1, 1}, {-1, 1}}};

    if (cmx_is_fitted(a) && a->traits->groups.k > 1)
        p.found = cmx_discriminant_of(a);
    if (p.found.n_axes == 1) {
        /* The report's equation, which is the one axis on another scale. */
        p.found.axes->constant = p.found.scores[1].constant - p.found.scores[0].constant;
        for (int t = 0; t < a->traits->groups.d; t++)
            p.found.axes->slopes[t] = p.found.scores[1].slopes[t] - p.found.scores[0].slopes[t];
    }
    for (int axis = 0; axis < cmx_min_int(p.found.n_axes, 2); axis++) {
        for (size_t i = 0; i < a->traits->animals.n; i++)
            p.range[axis] = cmx_hull(p.range[axis],
                                     (cmx_interval){score_of(&p, i, axis), score_of(&p, i, axis)});
        p.range[axis] = cmx_padded(p.range[axis], 0.05);
    }
    return p;
}

static void add_points(cmx_figure *f, const projection *p)
{
    const cmx_animals *animals = &p->of->traits->animals;
    const char *block = cmx_block(f, "scores");

    cmx_y_axis(f, p->range[1]);
    for (size_t i = 0; i < animals->n; i += (animals->n + MOST_POINTS - 1) / MOST_POINTS)
        CMX_ROW(f, score_of(p, i, 0), score_of(p, i, 1), cmx_series_of_animal(p->of, i));
    for (int j = 0; j < p->of->traits->groups.k; j++)
        cmx_layer(f, "%s using 1:($3 == %d ? $2 : NaN) with points %s ps %.2f * point_size", block,
                  cmx_series_of(p->of, j), cmx_animal_style(f, cmx_series_of(p->of, j)),
                  cmx_clamp(1.6 * pow((double)animals->n, -0.15), 0.3, 0.9));
}

static void add_histograms(cmx_figure *f, const projection *p)
{
    const cmx_animals *animals = &p->of->traits->animals;
    double counts[2][BINS + 2] = {{0}}, width = (f->x.upper - f->x.lower) / BINS, tallest = 1;

    for (size_t i = 0; i < animals->n; i++) {
        double *count = &counts[cmx_series_of_animal(p->of, i) != cmx_series_of(p->of, 0)]
                               [1 + (int)((score_of(p, i, 0) - f->x.lower) / width)];

        *count += animals->rows[i].count;
        tallest = cmx_max(tallest, *count);
    }
    cmx_y_axis(f, (cmx_interval){0, 1.08 * tallest});
    for (int j = 0; j < 2; j++) {
        const char *block = cmx_block(f, "counts");

        for (int bin = 1; bin <= BINS; bin++) {
            bool is_drawn = counts[j][bin - 1] + counts[j][bin] > 0;

            CMX_ROW(f, f->x.lower + (bin - 1) * width, is_drawn ? counts[j][bin - 1] : NAN);
            CMX_ROW(f, f->x.lower + (bin - 1) * width, is_drawn ? counts[j][bin] : NAN);
        }
        cmx_layer(f, "%s with lines %s lw 1.6", block, cmx_line_of(f, cmx_series_of(p->of, j)));
    }

    cmx_command(f,
                "set arrow from 0, graph 0 to 0, graph 1 nohead back lc rgb faint lw 0.8 dt (2,3)");
}

static void fill_panel(cmx_figure *f, const cmx_analysis *a, const void *context)
{
    projection p = project(a);

    (void)context;
    cmx_x_axis(f, p.range[0]);
    if (p.found.n_axes == 0)
        cmx_y_axis_with(f, (cmx_interval){0, 1}, "");
    else
        (p.found.n_axes > 1 ? add_points : add_histograms)(f, &p);
}

cmx_status cmx_draw_discriminant(cmx_figure *f, cmx_error *err)
{
    const char *titles[2] = {"Canonical axis 1", "Canonical axis 2"};
    bool has_axes[3] = {0};
    double most = 10;

    for (const cmx_analysis *a = f->study->analyses; a < f->study->analyses + f->study->n; a++)
        if (cmx_is_fitted(a)) {
            has_axes[cmx_min_int(a->traits->groups.k - 1, 2)] = true;
            most = cmx_max(most, a->traits->groups.k == 2 ? a->choice.selection.n_fitted / 4 : 0);
        }
    if (!has_axes[1] && !has_axes[2])
        return cmx_fail(
            err, CMX_ERR_INPUT,
            "there is only one group, and nothing to tell apart. Ask for more with -k.");
    for (int axis = 0; f->study->n == 1 && has_axes[2] && axis < 2; axis++)
        titles[axis] = cmx_string(f, "%s (%.0f%%)", titles[axis],
                                  100 * project(f->study->analyses).found.explained[axis]);
    if (has_axes[1])
        titles[1] = has_axes[2] ? "Canonical axis 2, or number"
                                : cmx_string(f, "Number of %s", f->study->settings->noun);
    f->sheet = (cmx_sheet){has_axes[2] ? titles[0] : "Discriminant score, D",
                           titles[1],
                           .own_x = true,
                           .y_tic_width = cmx_tic_width((cmx_interval){-10, most}),
                           .usual_height = 36,
                           .least_height = 16};
    cmx_add_group_keys(f);
    cmx_panel_per_sample(f, fill_panel, NULL);
    return CMX_OK;
}
