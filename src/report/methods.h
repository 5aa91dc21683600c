/* Prose for a paper, about the analysis that was actually run. Each returns false without memory.
 */
#ifndef CMX_REPORT_METHODS_H
#define CMX_REPORT_METHODS_H

#include "report/results.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* A methods paragraph and its references. */
bool cmx_write_methods(FILE *out, const cmx_results *results);

/* A caption for the main figure. */
bool cmx_write_caption(FILE *out, const cmx_results *results);

#endif
