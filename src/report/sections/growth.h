/* How one sample's means are spaced: its growth curve, or Dyar's ratio. */
#ifndef CMX_REPORT_SECTIONS_GROWTH_H
#define CMX_REPORT_SECTIONS_GROWTH_H

#include "report/page.h"
#include "report/results.h"

#include <jansson.h>

/* Writes nothing for a sample that has neither. */
void cmx_report_growth(cmx_page *page, const cmx_results *results, const json_t *sample);

#endif
