/* The parts of the report. */
#ifndef CMX_REPORT_SECTIONS_H
#define CMX_REPORT_SECTIONS_H

#include "report/json.h"
#include "report/page.h"
#include "report/wording.h"

/* How the file was read, and a row for each sample. */
void cmx_report_reading(cmx_page *page, const json_t *results);

/* One fitted sample: its model, cohorts and rivals. */
void cmx_report_fit(cmx_page *page, const json_t *results, const json_t *sample);

/* A sample's posterior: how it was drawn, its priors and its summaries. */
void cmx_report_posterior(cmx_page *page, const json_t *results, const json_t *posterior);

/* One series: its curve, and its cohorts by date. */
void cmx_report_series(cmx_page *page, const json_t *results, const json_t *series);

/* "22.1 to 23.8", or "-". */
const char *cmx_interval_text(cmx_page *page, cmx_estimate estimate, double scale);

/* "95% interval". */
const char *cmx_interval_title(cmx_page *page, const json_t *results);

/* The smallest SD of a trait among a sample's cohorts. */
double cmx_least_sd(const json_t *sample, size_t trait);

/* A count of animals: whole where it is large. */
const char *cmx_count_text(cmx_page *page, double count);

#endif
