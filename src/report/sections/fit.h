/* One fitted sample: its model, cohorts and rivals. */
#ifndef CMX_REPORT_SECTIONS_FIT_H
#define CMX_REPORT_SECTIONS_FIT_H

#include "report/page.h"
#include "report/results.h"

#include <jansson.h>

void cmx_report_fit(cmx_page *page, const cmx_results *results, const json_t *sample);

#endif
