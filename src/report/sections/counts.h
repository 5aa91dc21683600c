/* The evidence on the number of cohorts, beyond the criterion. */
#ifndef CMX_REPORT_SECTIONS_COUNTS_H
#define CMX_REPORT_SECTIONS_COUNTS_H

#include "report/page.h"
#include "report/results.h"

#include <jansson.h>

void cmx_report_counts(cmx_page *page, const cmx_results *results, const json_t *sample);

#endif
