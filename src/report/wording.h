/* Phrases that the report, the methods paragraph and the caption share. */
#ifndef CMX_REPORT_WORDING_H
#define CMX_REPORT_WORDING_H

#include "base/pool.h"
#include "report/results.h"

#include <jansson.h>

/* "a constant coefficient of variation", for one trait or several. */
const char *cmx_spread_phrase(const char *spread, bool multivariate);

/* "3 gamma cohorts with a constant coefficient of variation". */
const char *cmx_model_phrase(cmx_pool *pool, const json_t *model, bool multivariate);

/* "BIC", "AIC" or "ICL". */
const char *cmx_criterion_of(const cmx_results *results);

/* A cohort's id or label if it has one, else its number. */
const char *cmx_cohort_name(cmx_pool *pool, const json_t *sample, size_t index);

/* The same as a value in a table of animals, where a number stays a number. */
const char *cmx_cohort_key(cmx_pool *pool, const json_t *sample, size_t index);

/* Its reliability in a word or two: "likely" from the first of these, and "doubtful" below the
 * second. */
#define CMX_LIKELY 0.7
#define CMX_DOUBTFUL 0.3
const char *cmx_reliability_phrase(const json_t *cohort);

/* "Dirichlet(1, 1) on the shares, ...". */
const char *cmx_prior_phrase(cmx_pool *pool, const json_t *prior);

/* The strings or numbers of an array, with commas between. */
const char *cmx_list_phrase(cmx_pool *pool, const json_t *array);

/* What was measured, in the plural; and the same to begin a sentence. */
const char *cmx_noun_of(const cmx_results *results);
const char *cmx_capital_noun(cmx_pool *pool, const cmx_results *results);

/* "ages" and so on; "" without --groups. */
const char *cmx_groups_of(const cmx_results *results);

/* How a rule spaces the means; "" if they are free. */
const char *cmx_spacing_phrase(const cmx_results *results);

/* The object that holds the choice of model: that of all the samples together, or else `sample`. */
json_t *cmx_chooser_of(const cmx_results *results, json_t *sample);

#endif
