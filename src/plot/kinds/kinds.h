/* Each kind of figure, and what they share. */
#ifndef CMX_PLOT_KINDS_KINDS_H
#define CMX_PLOT_KINDS_KINDS_H

#include "plot/frame.h"
#include "plot/panel.h"

cmx_status cmx_draw_histogram(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_residuals(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_membership(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_criterion(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_surface(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_posterior(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_trace(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_growth(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_progression(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_catch_curve(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_scatter(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_discriminant(cmx_figure *figure, cmx_error *err);
cmx_status cmx_draw_shares(cmx_figure *figure, cmx_error *err);

/* The name of each series (see cmx_series_of) that some sample has, and NULL for the rest. */
enum { CMX_MOST_SERIES = 2 * CMX_MAX_COHORTS };

void cmx_series_names(cmx_figure *figure, const char *names[CMX_MOST_SERIES]);

/* The points of series i among animals, and a legend of those in the figure. */
const char *cmx_animal_style(cmx_figure *figure, int i);
void cmx_add_group_keys(cmx_figure *figure);

/* The series of an animal of several traits: its known group's, or else its likeliest one's. */
int cmx_series_of_animal(const cmx_analysis *analysis, size_t row);

/* A trait's column as an axis title: "Length (mm)" for length_mm. */
const char *cmx_axis_title(cmx_figure *figure, int trait);

/* Sets the x axis to these dates, with tics on months or years. */
void cmx_date_axis(cmx_figure *figure, cmx_interval dates);

/* "Mean 2". */
const char *cmx_value_title(cmx_figure *figure, cmx_value_name name);

/* The sizes to draw for a sample, fitted or not; and those of all the samples. */
cmx_sample cmx_drawn_sample(const cmx_analysis *analysis);
cmx_interval cmx_drawn_span(const cmx_study *study);

/* Draws a panel for each sample, with its name above. `fill` sets the axes and adds the layers. */
void cmx_panel_per_sample(cmx_figure *figure,
                          void (*fill)(cmx_figure *, const cmx_analysis *, const void *),
                          const void *context);

/* The size at step i of n across a range. */
static inline double cmx_along(cmx_interval range, int i, int n)
{
    return range.lower + (range.upper - range.lower) * i / n;
}

#endif
