/* What is known of the number of cohorts in a sample of one trait, as JSON. */
#ifndef CMX_REPORT_COUNTS_JSON_H
#define CMX_REPORT_COUNTS_JSON_H

#include "analysis/analysis.h"

#include <jansson.h>

/* Adds those of `groups`, `count_tests` and `detectable` that the analysis has. */
void cmx_put_counts(json_t **sample, const cmx_analysis *analysis);

json_t *cmx_group_prior_json(cmx_group_kind kind);

#endif
