/* A methods paragraph for a paper, about the analysis that was actually run. */
#ifndef CMX_REPORT_METHODS_H
#define CMX_REPORT_METHODS_H

#include "report/results.h"

/* With its references. False without memory. */
bool cmx_write_methods(FILE *out, bool is_html, const cmx_results *results);

#endif
