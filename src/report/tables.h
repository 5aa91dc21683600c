/* The tables of results, as CSV. */
#ifndef CMX_REPORT_TABLES_H
#define CMX_REPORT_TABLES_H

#include "analysis/study.h"

#include <jansson.h>
#include <stdio.h>

/* A row per sample and cohort, and with several traits per trait; one for a sample without a fit.
 */
void cmx_write_cohorts(FILE *out, const json_t *results);

/* A row per sample and candidate. */
void cmx_write_models(FILE *out, const json_t *results);

/* A row per sample and warning or note. */
void cmx_write_remarks(FILE *out, const json_t *results);

/* A row per series and growth parameter. */
void cmx_write_growth(FILE *out, const json_t *results);

/* A row per sample, chain and draw. False without memory. */
bool cmx_write_draws(FILE *out, const cmx_study *study);

#endif
