/* What a script holds around its panels: the settings, the terminal and the page's frame. */
#ifndef CMX_PLOT_FRAME_H
#define CMX_PLOT_FRAME_H

#include "plot/figure.h"

/* Lays out figure->sheet and writes the settings. */
void cmx_figure_begin(cmx_figure *figure);
void cmx_figure_end(cmx_figure *figure);

#endif
