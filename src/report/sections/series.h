/* One series: its curve, and its cohorts by date. */
#ifndef CMX_REPORT_SECTIONS_SERIES_H
#define CMX_REPORT_SECTIONS_SERIES_H

#include "report/page.h"
#include "report/results.h"

#include <jansson.h>

void cmx_report_series(cmx_page *page, const cmx_results *results, const json_t *series);

#endif
