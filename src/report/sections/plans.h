/* The report of `cohortmix plan`. */
#ifndef CMX_REPORT_SECTIONS_PLANS_H
#define CMX_REPORT_SECTIONS_PLANS_H

#include "report/results.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* False without memory. */
bool cmx_write_plans(FILE *out, const cmx_results *results);

#endif
