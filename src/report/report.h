/* The report that a user reads, made from the results document. Each returns false without memory.
 */
#ifndef CMX_REPORT_REPORT_H
#define CMX_REPORT_REPORT_H

#include "report/results.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

bool cmx_write_report(FILE *out, const cmx_results *results);
bool cmx_write_report_as(FILE *out, bool is_html, const cmx_results *results);

/* Only the notes on reading, the warnings and the samples that were not fitted. */
bool cmx_write_warnings(FILE *out, const cmx_results *results);

#endif
