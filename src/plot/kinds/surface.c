/* Contours of the log-likelihood over two values, with the optimiser's paths from several starts.
 */
#include "base/parallel.h"
#include "base/vector.h"
#include "infer/profile.h"
#include "plot/kinds/kinds.h"

#include <math.h>

enum { STEPS = 48, STARTS = 6 };

/* The first is the edge of the 95% confidence region: half of chi-squared on 2 df. */
static const double drops[] = {3, 10, 30, 100};
static const char *const shades[] = {"#08306B", "#2171B5", "#6BAED6", "#B5D4E9"};
static const char *const grey_shades[] = {"#000000", "#555555", "#909090", "#BDBDBD"};

typedef struct {
    cmx_fitted fitted;
    cmx_value_name names[2];
    cmx_interval ranges[2];
    double loglik[STEPS + 1][STEPS + 1];
} terrain;

static void names_for(const cmx_figure_options *options, const cmx_analysis *a,
                      cmx_value_name names[2])
{
    names[0] = options->has_surface ? options->surface[0] : (cmx_value_name){CMX_MEANS, 0};
    names[1] = options->has_surface      ? options->surface[1]
               : a->choice.mixture.k > 1 ? (cmx_value_name){CMX_MEANS, 1}
                                         : (cmx_value_name){CMX_SDS, 0};
}

static double value_of(const cmx_analysis *a, cmx_value_name name)
{
    return cmx_cohort_value(&a->choice.mixture.cohorts[name.cohort], name.quantity);
}

static cmx_interval range_of(const cmx_analysis *a, cmx_value_name name)
{
    const cmx_cohort *c = &a->choice.mixture.cohorts[name.cohort];
    double value = value_of(a, name),
           se = a->findings
                    .estimates[cmx_target_of(&a->findings.targets, name.quantity, name.cohort)]
                    .se;
    double reach =
        fmin(se > 0 ? 10 * se : INFINITY, name.quantity == CMX_MEANS ? 2.5 * c->sd : 0.6 * value);

    if (name.quantity == CMX_MEANS)
        reach = cmx_max(reach, a->choice.mixture.k > 1 ? 1.2 * c->sd : 0);
    bool positive = name.quantity != CMX_MEANS || cmx_model_needs_positive_means(&a->choice.model);
    return (cmx_interval){
        cmx_max(value - reach, positive ? 0.2 * value : -INFINITY),
        cmx_min(value + reach, name.quantity == CMX_WEIGHTS ? (4 + value) / 5 : INFINITY)};
}

static void survey_row(void *context, size_t row)
{
    terrain *t = context;

    for (int i = 0; i <= STEPS; i++)
        t->loglik[row][i] = cmx_profile(t->fitted, t->names,
                                        (double[]){cmx_along(t->ranges[0], i, STEPS),
                                                   cmx_along(t->ranges[1], (int)row, STEPS)});
}

static const char *contour_style(cmx_figure *f, size_t level)
{
    return cmx_string(f, "lc rgb \"%s\" lw %s", (f->options->grey ? grey_shades : shades)[level],
                      level ? "1.1" : "2");
}

static void add_contours(cmx_figure *f, const terrain *t, double top, double dispersion)
{
    const char *block = cmx_block(f, "root_of_drop");
    double deepest = 0;

    /* The square root of the drop is nearly a cone, so contours interpolate well on a coarse grid.
     */
    for (int row = 0; row <= STEPS; row++) {
        for (int i = 0; i <= STEPS; i++) {
            double drop = cmx_clamp((top - t->loglik[row][i]) / dispersion, 0, 1e6);

            CMX_ROW(f, cmx_along(t->ranges[0], i, STEPS), cmx_along(t->ranges[1], row, STEPS),
                    sqrt(drop));
            deepest = cmx_max(deepest, drop);
        }
        cmx_buffer_put(&f->data, "\n");
    }
    cmx_command(f, "set contour; unset surface");
    for (size_t level = 0; level < CMX_COUNT(drops) && drops[level] < deepest; level++) {
        cmx_command(f,
                    "set cntrparam levels discrete sqrt(%.1f); set table $contour%zu; splot %s "
                    "with lines; unset table",
                    drops[level], level + 1, block);
        cmx_layer(f, "$contour%zu with lines %s", level + 1, contour_style(f, level));
    }
}

static const char *path_style(cmx_figure *f)
{
    return f->options->grey ? "lc rgb ink lw 0.9 dt (3,2)" : "lc rgb colour2 lw 0.9";
}

static void add_paths(cmx_figure *f, const terrain *t)
{
    const char *block = cmx_block(f, "paths");

    for (int start = 0; start < STARTS; start++) {
        double angle = 2 * CMX_PI * (start + 0.4) / STARTS, path[CMX_LONGEST_PATH][2];

        for (int i = 0; i < 2; i++)
            path[0][i] = t->ranges[i].lower + (t->ranges[i].upper - t->ranges[i].lower) *
                                                  (0.5 + 0.44 * (i ? sin(angle) : cos(angle)));
        int n = cmx_climb_path(t->fitted, t->names, path);
        for (int step = 0; step < n; step++)
            CMX_ROW(f, path[step][0], path[step][1]);
        cmx_buffer_put(&f->data, "\n");
    }
    cmx_layer(f, "%s with linespoints %s pt 7 ps 0.4 * point_size", block, path_style(f));
    cmx_layer(f, "%s every ::0::0 with points %s pt 6", block, path_style(f));
}

static void fill_panel(cmx_figure *f, const cmx_analysis *a, const void *context)
{
    cmx_pool scratch = {0};
    cmx_problem problem;
    terrain t = {.fitted = {&problem, &a->choice.model, &a->choice.mixture}};

    (void)context;
    names_for(f->options, a, t.names);
    if (!cmx_is_fitted(a) || !cmx_can_profile(&a->choice.model, t.names) ||
        !cmx_problem_init(&problem, &a->prepared.sample, a->prepared.scale, 0, &scratch)) {
        cmx_x_axis_with(f, (cmx_interval){0, 1}, "");
        cmx_y_axis_with(f, (cmx_interval){0, 1}, "");
    } else {
        double best[2] = {value_of(a, t.names[0]), value_of(a, t.names[1])};

        problem.coarse.rough = false;
        for (int i = 0; i < 2; i++)
            t.ranges[i] = range_of(a, t.names[i]);
        cmx_parallel(STEPS + 1, survey_row, &t);
        cmx_x_axis(f, t.ranges[0]);
        cmx_y_axis(f, t.ranges[1]);
        add_contours(f, &t, cmx_profile(t.fitted, t.names, best), a->choice.dispersion);
        add_paths(f, &t);
        cmx_command(
            f, "set label \"\" at %#.9g, %#.9g front point pt 7 ps 1.1 * point_size lc rgb ink",
            best[0], best[1]);
    }
    f->pool.failed |= scratch.failed;
    cmx_pool_free(&scratch);
}

cmx_status cmx_draw_surface(cmx_figure *f, cmx_error *err)
{
    cmx_value_name names[2], shown[2] = {{0}};
    double tic_width = 0;

    for (const cmx_analysis *a = f->study->analyses; a < f->study->analyses + f->study->n; a++) {
        names_for(f->options, a, names);
        if (!cmx_is_fitted(a) || !cmx_can_profile(&a->choice.model, names))
            continue;
        if (tic_width == 0 || names[1].quantity == CMX_MEANS)
            names_for(f->options, a, shown);
        tic_width = cmx_max(tic_width, cmx_tic_width(range_of(a, names[1])));
    }
    if (tic_width == 0)
        return cmx_fail(err, CMX_ERR_INPUT,
                        "the surface needs two values that the chosen model leaves free. Name "
                        "them, as in --surface mean1,sd1.");

    bool may_differ = f->study->n > 1 && !f->options->has_surface && shown[1].quantity == CMX_MEANS;
    f->sheet = (cmx_sheet){cmx_value_title(f, shown[0]),
                           may_differ ? "Mean 2, or the SD of a lone cohort"
                                      : cmx_value_title(f, shown[1]),
                           .own_x = true,
                           .usual_height = 40,
                           .least_height = 20,
                           .y_tic_width = tic_width};
    cmx_add_key(f, "Loglik drop", NULL, NULL);
    for (size_t level = 0; level < CMX_COUNT(drops); level++)
        cmx_add_key(f, cmx_string(f, "%g", drops[level]), contour_style(f, level), NULL);
    cmx_add_key(f, "search", path_style(f), NULL);
    cmx_panel_per_sample(f, fill_panel, NULL);
    return CMX_OK;
}
