/* Which models to try on a sample. */
#ifndef CMX_ANALYSIS_PLAN_H
#define CMX_ANALYSIS_PLAN_H

#include "analysis/log.h"
#include "analysis/task.h"

/* Fills in the families and the spreads, where the plan has none. */
void cmx_add_default_models(bool positive, bool multivariate, cmx_plan *plan);

typedef struct {
    int n;
    bool by_group;
    bool leave_room; /* for a cohort that has no known animals */
} cmx_known_groups;

/* The user's plan with its defaults filled in, for sizes that are all `positive` or not. */
bool cmx_complete_plan(const cmx_task *task, bool positive, cmx_known_groups known, cmx_log *log,
                       cmx_plan *plan);

#endif
