/* How one sample's means are spaced: its growth curve, or Dyar's ratio. */
#ifndef CMX_REPORT_SECTIONS_GROWTH_H
#define CMX_REPORT_SECTIONS_GROWTH_H

#include "report/page.h"

#include <jansson.h>

/* Writes nothing for a sample that has neither. */
void cmx_report_growth(cmx_page *page, const json_t *results, const json_t *sample);

#endif
