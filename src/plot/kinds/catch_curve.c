/* The length-converted catch curve (Pauly 1983), of all dates together, with a line of slope -Z. */
#include "base/vector.h"
#include "plot/kinds/kinds.h"

#include <math.h>

enum { MOST_POINTS = 30 };

/* Nearer to L∞ than this, size says too little of age. */
static const double last_size = 0.9;

typedef struct {
    int n;
    double age[MOST_POINTS], log_rate[MOST_POINTS], count[MOST_POINTS];
    bool selected[MOST_POINTS]; /* past L95 */
    cmx_interval ages, rates;
} points;

static double age_at(const cmx_curve *curve, double size)
{
    return -log1p(-size / curve->linf) / curve->k;
}

/* Animals with sizes between two limits, taken as even within a class. */
static double count_within(const cmx_series *series, double lower, double upper)
{
    double count = 0;

    for (const cmx_analysis *a = series->analyses; a < series->analyses + series->n; a++)
        for (size_t i = 0; cmx_is_fitted(a) && i < a->prepared.sample.n_classes; i++) {
            const cmx_class *c = &a->prepared.sample.classes[i];
            double share = c->upper > c->lower
                               ? cmx_max(cmx_min(c->upper, upper) - cmx_max(c->lower, lower), 0) /
                                     (c->upper - c->lower)
                               : c->lower >= lower && c->lower < upper;

            count += a->prepared.scale * c->count * share;
        }
    return count;
}

static points points_of(const cmx_series *series)
{
    const cmx_curve *curve = &series->curve;
    double width = last_size * curve->linf / MOST_POINTS;
    points p = {.ages = {0, 0}, .rates = {INFINITY, -INFINITY}};

    for (int i = 0; series->followed && i < MOST_POINTS; i++) {
        double count = count_within(series, i * width, (i + 1) * width);
        if (count < 1)
            continue;

        p.age[p.n] = age_at(curve, (i + 0.5) * width);
        p.log_rate[p.n] = log(count / (age_at(curve, (i + 1) * width) - age_at(curve, i * width)));
        p.count[p.n] = count;
        p.selected[p.n] = i * width >= curve->net.l95;
        p.ages.upper = 1.05 * p.age[p.n];
        p.rates = cmx_hull(p.rates, (cmx_interval){p.log_rate[p.n] - 0.4, p.log_rate[p.n] + 0.8});
        p.n++;
    }
    return p.n > 0 ? p : (points){.ages = {0, 1}, .rates = {0, 1}};
}

static void add_points(cmx_figure *f, const points *p, bool selected)
{
    const char *block = NULL;

    for (int i = 0; i < p->n; i++)
        if (p->selected[i] == selected) {
            block = block ? block : cmx_block(f, selected ? "selected" : "partly_selected");
            CMX_ROW(f, p->age[i], p->log_rate[i]);
        }
    if (block)
        cmx_layer(f, "%s with points %s ps point_size lc rgb ink", block,
                  cmx_point_of(f, 0, selected));
}

/* The slope is the stock's Z, and not a fit to these points. */
static void add_line(cmx_figure *f, const points *p, double z)
{
    double sum = 0, weight = 0;
    cmx_interval ages = {INFINITY, -INFINITY};

    for (int i = 0; i < p->n; i++)
        if (p->selected[i]) {
            sum += p->count[i] * (p->log_rate[i] + z * p->age[i]);
            weight += p->count[i];
            ages = cmx_hull(ages, (cmx_interval){p->age[i], p->age[i]});
        }
    if (weight == 0)
        return;

    const char *block = cmx_block(f, "line");
    CMX_ROW(f, ages.lower, sum / weight - z * ages.lower);
    CMX_ROW(f, ages.upper, sum / weight - z * ages.upper);
    cmx_layer(f, "%s with lines %s lw 1.4", block, cmx_line_of(f, 0));
}

cmx_status cmx_draw_catch_curve(cmx_figure *f, cmx_error *err)
{
    const cmx_tracking *tracking = f->tracking;

    (void)err;
    f->sheet = (cmx_sheet){"Years since size zero",
                           "ln(number per year of age)",
                           tracking->n,
                           .own_x = true,
                           .captions = true,
                           .y_tic_width = cmx_tic_width((cmx_interval){0, 12.5}),
                           .usual_height = 40,
                           .least_height = 18};
    cmx_figure_begin(f);
    for (size_t i = 0; i < tracking->n; i++) {
        const cmx_series *series = &tracking->series[i];
        cmx_panel_begin(f, i);

        points p = points_of(series);
        cmx_panel_caption(f, series->name,
                          series->followed ? cmx_string(f, "Z = %.2f", series->curve.z) : "");
        cmx_x_axis(f, p.ages);
        cmx_y_axis(f, p.rates);
        add_line(f, &p, series->curve.z);
        add_points(f, &p, false);
        add_points(f, &p, true);
        cmx_panel_end(f);
    }
    return CMX_OK;
}
