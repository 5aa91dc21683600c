/* Draws the figures of a request, on all cores, into pending files. */
#ifndef CMX_CLI_FIGURES_H
#define CMX_CLI_FIGURES_H

#include "cli/products.h"

/* Returns a failure to write. A failure to draw goes to `drawing_status` and its error, and the
 * other figures go on. */
cmx_status cmx_write_figures(const cmx_products *products, cmx_status *drawing_status,
                             cmx_error *drawing_err, cmx_error *err);

#endif
