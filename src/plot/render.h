/* Runs gnuplot. */
#ifndef CMX_PLOT_RENDER_H
#define CMX_PLOT_RENDER_H

#include "plot/script.h"

/* Runs a script that draws to standard output, and checks that the picture is whole. A PNG gets
 * its dpi, and an SVG its size in mm. Free the picture even after a failure. */
cmx_status cmx_render(const cmx_buffer *script, cmx_format format, long long dpi,
                      cmx_buffer *picture, cmx_error *err);

#endif
