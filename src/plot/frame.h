/* What a script holds around its panels: the settings, the terminal and the page's frame. */
#ifndef CMX_PLOT_FRAME_H
#define CMX_PLOT_FRAME_H

#include "plot/figure.h"

/* Lays out figure->sheet and writes the settings. */
void cmx_figure_begin(cmx_figure *figure);
/* Moves the page in progress, or what comes before the first, into the script. */
void cmx_page_end(cmx_figure *figure);

#endif
