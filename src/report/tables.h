/* The tables of results, as CSV. Each returns false without memory. */
#ifndef CMX_REPORT_TABLES_H
#define CMX_REPORT_TABLES_H

#include "analysis/study.h"
#include "report/results.h"

#include <jansson.h>
#include <stdio.h>

/* A row per sample and cohort, and with several traits per trait; one for a sample without a fit.
 */
bool cmx_write_cohorts(FILE *out, const cmx_results *results);

/* A row per sample and candidate. */
bool cmx_write_models(FILE *out, const cmx_results *results);

/* A row per sample and cut-off. */
bool cmx_write_cutoffs(FILE *out, const cmx_results *results);

/* A row per sample, class of size and age. */
bool cmx_write_key(FILE *out, const cmx_results *results);

/* A row per sample and warning or note. */
bool cmx_write_remarks(FILE *out, const cmx_results *results);

/* A row per series and growth parameter. */
bool cmx_write_growth(FILE *out, const cmx_results *results);

/* A row per sample, chain and draw. */
bool cmx_write_draws(FILE *out, const cmx_study *study);

#endif
