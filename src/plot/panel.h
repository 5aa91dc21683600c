/* One panel of a figure: its caption, its data and its layers. */
#ifndef CMX_PLOT_PANEL_H
#define CMX_PLOT_PANEL_H

#include "plot/axes.h"

/* Panels are begun in order. */
void cmx_panel_begin(cmx_figure *figure, size_t index);

/* Text above the panel, at its left and right; either may be "". */
void cmx_panel_caption(cmx_figure *figure, const char *left, const char *right);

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
