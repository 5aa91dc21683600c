/* The histogram's bars and curves as a table, for other programs to draw. */
#ifndef CMX_PLOT_CURVES_H
#define CMX_PLOT_CURVES_H

#include "plot/figure.h"

#include <stdio.h>

cmx_status cmx_write_curves(FILE *out, const cmx_study *study, const cmx_figure_options *options,
                            cmx_error *err);

#endif
