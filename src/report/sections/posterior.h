/* A sample's posterior: how it was drawn, its priors and its summaries. */
#ifndef CMX_REPORT_SECTIONS_POSTERIOR_H
#define CMX_REPORT_SECTIONS_POSTERIOR_H

#include "report/page.h"
#include "report/results.h"

#include <jansson.h>

void cmx_report_posterior(cmx_page *page, const cmx_results *results, const json_t *posterior);

#endif
