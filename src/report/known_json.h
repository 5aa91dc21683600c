/* What known animals, and the groups of several traits, add to a sample's JSON. */
#ifndef CMX_REPORT_KNOWN_JSON_H
#define CMX_REPORT_KNOWN_JSON_H

#include <jansson.h>

#include "analysis/analysis.h"

/* Adds those of `known`, `cross_validated`, `confusion` and `discriminant` that the analysis has.
 */
void cmx_put_known(json_t **sample, const cmx_analysis *analysis);

/* Adds those of `name`, `age`, `known` and `fitted_weight` that cohort j has. */
void cmx_put_known_cohort(json_t **cohort, const cmx_analysis *analysis, int j);

json_t *cmx_key_json(const cmx_analysis *analysis);

#endif
