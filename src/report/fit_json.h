/* One analysis as JSON. */
#ifndef CMX_REPORT_FIT_JSON_H
#define CMX_REPORT_FIT_JSON_H

#include "analysis/series.h"

#include <jansson.h>

/* Adds the outcome and the fit to a sample's object. `series` is NULL outside `track`. */
void cmx_put_analysis(json_t **sample, const cmx_analysis *analysis, const cmx_series *series);

#endif
