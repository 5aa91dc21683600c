/* Prose for a paper, about the analysis that was actually run. Each returns false without memory.
 */
#ifndef CMX_REPORT_METHODS_H
#define CMX_REPORT_METHODS_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* A methods paragraph and its references. */
bool cmx_write_methods(FILE *out, const json_t *results);

/* A caption for the main figure. */
bool cmx_write_caption(FILE *out, const json_t *results);

#endif
