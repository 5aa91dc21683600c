/* Estimates and counts as the sections of the report print them. */
#ifndef CMX_REPORT_NUMBERS_H
#define CMX_REPORT_NUMBERS_H

#include "report/json.h"
#include "report/page.h"
#include "report/results.h"

/* "22.1 to 23.8", or "-". */
const char *cmx_interval_text(cmx_page *page, cmx_estimate estimate, double scale);

/* "95% interval". */
const char *cmx_interval_title(cmx_page *page, const cmx_results *results);

/* The smallest SD of a trait among a sample's cohorts. */
double cmx_least_sd(const json_t *sample, size_t trait);

/* A count of animals: whole where it is large. */
const char *cmx_count_text(cmx_page *page, double count);

/* "= 0.03" or "< 0.001". */
const char *cmx_p_text(cmx_page *page, double p);

#endif
