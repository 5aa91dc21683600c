/* How the file was read, and a row for each sample. */
#ifndef CMX_REPORT_SECTIONS_READING_H
#define CMX_REPORT_SECTIONS_READING_H

#include "report/page.h"
#include "report/results.h"

#include <jansson.h>

void cmx_report_reading(cmx_page *page, const cmx_results *results);

#endif
