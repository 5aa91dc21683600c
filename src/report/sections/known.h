/* What known animals show, and the rule that tells groups of several traits apart. */
#ifndef CMX_REPORT_SECTIONS_KNOWN_H
#define CMX_REPORT_SECTIONS_KNOWN_H

#include <jansson.h>

#include "report/page.h"
#include "report/results.h"

/* Each writes nothing for a sample that has none. */
void cmx_report_known(cmx_page *page, const cmx_results *results, const json_t *sample);
void cmx_report_discriminant(cmx_page *page, const cmx_results *results, const json_t *sample);

#endif
