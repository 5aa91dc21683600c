/* Which models to try on a sample. */
#ifndef CMX_ANALYSIS_PLAN_H
#define CMX_ANALYSIS_PLAN_H

#include "analysis/log.h"
#include "analysis/task.h"

/* The user's plan with its defaults filled in, for sizes that are all `positive` or not. */
bool cmx_complete_plan(const cmx_task *task, bool positive, int n_groups, cmx_log *log,
                       cmx_plan *plan);

#endif
