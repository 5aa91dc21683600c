/* The evidence on the number of cohorts, beyond the criterion. */
#ifndef CMX_REPORT_SECTIONS_COUNTS_H
#define CMX_REPORT_SECTIONS_COUNTS_H

#include "report/page.h"

#include <jansson.h>

void cmx_report_counts(cmx_page *page, const json_t *results, const json_t *sample);

#endif
