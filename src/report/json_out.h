/* The results as JSON text. */
#ifndef CMX_REPORT_JSON_OUT_H
#define CMX_REPORT_JSON_OUT_H

#include <stdio.h>

#include "report/results.h"

/* False without memory. */
bool cmx_write_json(FILE *out, const cmx_results *results);

#endif
