/* A panel's ranges and tics. */
#ifndef CMX_PLOT_AXES_H
#define CMX_PLOT_AXES_H

#include "plot/figure.h"

/* Sets a range, with round tics that have room for their labels. */
void cmx_x_axis(cmx_figure *figure, cmx_interval range);
void cmx_y_axis(cmx_figure *figure, cmx_interval range);

/* Sets a range, with tics listed as gnuplot wants them: "label" position, ... */
void cmx_x_axis_with(cmx_figure *figure, cmx_interval range, const char *tics);
void cmx_y_axis_with(cmx_figure *figure, cmx_interval range, const char *tics);
const char *cmx_with_tic(cmx_figure *figure, const char *tics, const char *label, double position);

/* The room that y tics need for this range, in mm. */
double cmx_tic_width(cmx_interval range);

/* The smallest of 1, 2 and 5 times a power of ten that is at least `least`. */
double cmx_round_step(double least);

/* The range, wider by a share of it at each end. */
cmx_interval cmx_padded(cmx_interval range, double share);

/* A logarithmic x axis, for positive sizes. */
void cmx_log_x_axis(cmx_figure *figure, cmx_interval range);

/* From a value on the x axis to mm from the panel's left, and back. */
double cmx_mm_of(const cmx_figure *figure, double x);
double cmx_x_at(const cmx_figure *figure, double mm);

#endif
