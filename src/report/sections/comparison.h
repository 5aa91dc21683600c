/* The shares of samples that were fitted together, and whether they differ. */
#ifndef CMX_REPORT_SECTIONS_COMPARISON_H
#define CMX_REPORT_SECTIONS_COMPARISON_H

#include <jansson.h>

#include "report/page.h"
#include "report/results.h"

void cmx_report_comparison(cmx_page *page, const cmx_results *results);

#endif
