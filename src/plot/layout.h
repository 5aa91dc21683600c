/* Sizes a figure and shares it among its panels, in columns and pages where they are many. */
#ifndef CMX_PLOT_LAYOUT_H
#define CMX_PLOT_LAYOUT_H

#include "plot/figure.h"

/* In mm. */
#define CMX_LINE_HEIGHT 3.4
#define CMX_KEY_SAMPLE 5.5
#define CMX_EDGE 0.8

/* The sheet's titles, wrapped, and the lines that each takes. */
typedef struct {
    const char *title, *xlabel, *ylabel;
    int title_lines, xlabel_lines, ylabel_lines;
} cmx_titles;

cmx_titles cmx_lay_out(cmx_figure *figure);

/* Where the legend's entries go, in mm from its left; returns the number of rows. */
int cmx_place_keys(const cmx_figure *figure, double *x, int *row);

#endif
