/* Draws the figures that a run asks for, side by side, and saves them. */
#ifndef CMX_CLI_FIGURES_H
#define CMX_CLI_FIGURES_H

#include "cli/products.h"

/* In the folder of --out. It holds the figures, so it is written with them. */
#define CMX_REPORT_NAME "report.html"

/* Refuses, before any work, a figure's file that may not be written. */
cmx_status cmx_check_figures(const cmx_request *request, cmx_error *err);

cmx_status cmx_write_figures(const cmx_products *products, cmx_error *err);

#endif
