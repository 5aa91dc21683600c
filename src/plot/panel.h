/* One panel of a figure: its axes, its data and its layers. */
#ifndef CMX_PLOT_PANEL_H
#define CMX_PLOT_PANEL_H

#include "plot/figure.h"

/* Panels are begun in order. */
void cmx_panel_begin(cmx_figure *figure, size_t index);

/* Text above the panel, at its left and right; either may be "". */
void cmx_panel_caption(cmx_figure *figure, const char *left, const char *right);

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

/* Starts a block of numbers for this page, closing the one before, and returns its name. */
const char *cmx_block(cmx_figure *figure, const char *about);
void cmx_block_row(cmx_figure *figure, const double *values, size_t n);
#define CMX_ROW(figure, ...)                                                                       \
    cmx_block_row(figure, (double[]){__VA_ARGS__}, CMX_COUNT(((double[]){__VA_ARGS__})))

/* Adds one element to the panel's plot command. Later ones are drawn on top. */
#define cmx_layer(figure, ...) cmx_note(&(figure)->layers, &(figure)->pool, __VA_ARGS__)

/* Small centred text at a point of the panel. */
void cmx_panel_label(cmx_figure *figure, const char *text, double x, double y, const char *colour);

void cmx_panel_end(cmx_figure *figure);

#endif
