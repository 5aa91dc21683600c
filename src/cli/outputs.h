/* The files of a fit: the folder of --out, and the figures. */
#ifndef CMX_CLI_OUTPUTS_H
#define CMX_CLI_OUTPUTS_H

#include "cli/products.h"

/* Makes the folder, and refuses paths that cannot be written, before the work is done. */
cmx_status cmx_prepare_outputs(cmx_request *request, cmx_error *err);

/* A figure that cannot be drawn is a failure, but the other files are still written. */
cmx_status cmx_write_outputs(const cmx_products *products, cmx_error *err);

#endif
