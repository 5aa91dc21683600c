/* The dated histograms, each turned on its side at its date, under the cohorts' curves. */
#include "base/vector.h"
#include "plot/kinds/bars.h"

#include <math.h>

enum { STEPS_A_YEAR = 36, MOST_STEPS = 400 };

static cmx_interval dates_of(const cmx_analysis *first, size_t n)
{
    cmx_interval dates = {INFINITY, -INFINITY};

    for (const cmx_analysis *a = first; a < first + n; a++)
        dates = cmx_hull(dates, (cmx_interval){a->task.entry->date, a->task.entry->date});
    return dates;
}

/* The time that the longest bar takes up: most of the usual gap between dates. */
static double longest_bar(const cmx_series *series)
{
    cmx_interval dates = dates_of(series->analyses, series->n);

    return cmx_max(0.8 * (dates.upper - dates.lower) / cmx_max((double)series->n - 1, 1), 0.005);
}

static void add_histograms(cmx_figure *f, const cmx_series *series, const cmx_all_bars *all)
{
    const char *block = cmx_block(f, "bars");
    double longest = longest_bar(series);

    for (const cmx_analysis *a = series->analyses; a < series->analyses + series->n; a++) {
        const cmx_bars *bars = &all->of[a - f->study->analyses];
        double date = a->task.entry->date;

        for (size_t i = 0; i < bars->sample.n_classes; i++) {
            cmx_interval span = cmx_class_span(&bars->sample, i);

            if (bars->sample.classes[i].count > 0)
                CMX_ROW(f, date, date - longest * cmx_bar_height(bars, i) / bars->tallest,
                        span.lower, span.upper);
        }
    }
    cmx_layer(f,
              "%s using 1:3:2:1:3:4 with boxxyerror fs solid border lc rgb faint fc rgb bar_colour "
              "lw 0.3",
              block);
}

/* A curve runs across the whole figure, from its birth. Without one, the means are joined. */
static void add_track(cmx_figure *f, const cmx_series *series, int track)
{
    const char *block = NULL;
    bool has_curve = series->growth != CMX_NO_CURVE;

    for (const cmx_analysis *a = series->analyses; a < series->analyses + series->n; a++)
        for (int j = 0; cmx_is_fitted(a) && j < a->choice.mixture.k; j++)
            if (a->followed.track[j] == track && (!has_curve || a->findings.caught[j] > 0.01)) {
                block = block ? block : cmx_block(f, "cohort");
                if (!has_curve)
                    CMX_ROW(f, a->task.entry->date, a->choice.mixture.cohorts[j].mean);
            }
    if (!block)
        return;

    double born = series->first_year + track + series->curve.birth;
    cmx_interval shown = {cmx_max(f->x.lower, born),
                          cmx_min(f->x.upper, born + 4 / series->curve.k)};
    int steps = (int)cmx_clamp(STEPS_A_YEAR * (shown.upper - shown.lower), 8, MOST_STEPS);
    for (int i = 0; has_curve && i <= steps; i++)
        CMX_ROW(
            f, cmx_along(shown, i, steps),
            cmx_curve_mean(&series->curve, series->first_year + track, cmx_along(shown, i, steps)));
    cmx_layer(f, "%s with lines %s lw 1.2", block, cmx_line_of(f, track));
}

cmx_status cmx_draw_progression(cmx_figure *f, cmx_error *err)
{
    const cmx_tracking *tracking = f->tracking;
    cmx_all_bars all;
    cmx_status status = cmx_make_bars(f, false, &all, err);
    if (status != CMX_OK)
        return status;

    cmx_interval dates = dates_of(f->study->analyses, f->study->n),
                 sizes = cmx_padded(all.span, 0.03);
    double margin = 0;
    for (size_t i = 0; i < tracking->n; i++)
        margin = cmx_max(margin, longest_bar(&tracking->series[i]));
    f->sheet = (cmx_sheet){"Date",
                           cmx_axis_title(f, 0),
                           tracking->n,
                           .captions = tracking->n > 1,
                           .wide = tracking->series->n > 12,
                           .y_tic_width = cmx_tic_width(sizes),
                           .usual_height = 40,
                           .least_height = 18};
    cmx_figure_begin(f);
    for (const cmx_series *series = tracking->series; series < tracking->series + tracking->n;
         series++) {
        cmx_panel_begin(f, (size_t)(series - tracking->series));
        if (tracking->n > 1)
            cmx_panel_caption(f, series->name, "");
        cmx_date_axis(f, (cmx_interval){dates.lower - 1.2 * margin, dates.upper + 0.3 * margin});
        cmx_y_axis(f, sizes);
        add_histograms(f, series, &all);
        for (int track = 0; track < series->n_tracks; track++)
            add_track(f, series, track);
        cmx_panel_end(f);
    }
    return CMX_OK;
}
