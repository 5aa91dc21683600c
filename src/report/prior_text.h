/* The prior of --groups in words, in full, for a methods section. */
#ifndef CMX_REPORT_PRIOR_TEXT_H
#define CMX_REPORT_PRIOR_TEXT_H

#include "base/pool.h"
#include "report/results.h"

#include <jansson.h>

const char *cmx_group_prior_text(cmx_pool *pool, const cmx_results *results);

#endif
