/* The report of `cohortmix plan`. */
#ifndef CMX_REPORT_SECTIONS_PLANS_H
#define CMX_REPORT_SECTIONS_PLANS_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* False without memory. */
bool cmx_write_plans(FILE *out, const json_t *document);

#endif
