/* The stages of an analysis of several traits. */
#ifndef CMX_ANALYSIS_MULTIVARIATE_H
#define CMX_ANALYSIS_MULTIVARIATE_H

#include "analysis/conclude.h"
#include "traits/cloud.h"

/* Group j's estimates start at j (1 + 2d): its weight, means and SDs. */
typedef struct {
    cmx_animals animals; /* those that were fitted */
    double incomplete;   /* animals that lack some traits */
    cmx_groups groups;
    cmx_estimate estimates[CMX_MAX_COHORTS * (1 + 2 * CMX_MAX_TRAITS)];
} cmx_trait_result;

/* The animals as each of the plan's families sees them. Free the pool afterwards. */
typedef struct {
    cmx_pool pool;
    double scale;
    cmx_cloud of[CMX_N_FAMILIES];
} cmx_clouds;

/* Keeps the complete animals that are not strays. */
bool cmx_prepare_animals(const cmx_task *task, cmx_log *log, cmx_prepared *prepared,
                         cmx_trait_result *result);
bool cmx_plan_groups(const cmx_task *task, const cmx_animals *animals, cmx_log *log,
                     cmx_plan *plan);
bool cmx_make_clouds(const cmx_task *task, const cmx_animals *animals, double scale,
                     const cmx_plan *plan, cmx_log *log, cmx_clouds *clouds);
bool cmx_choose_groups(const cmx_plan *plan, cmx_clouds *clouds, cmx_log *log, cmx_choice *choice,
                       cmx_groups *groups);

/* As cmx_notice_choice_by_group, but against a choice at random. It marks the clouds too. */
bool cmx_notice_groups_chosen(const cmx_settings *settings, const cmx_choice *choice,
                              cmx_clouds *clouds, cmx_log *log, cmx_trait_result *result);

/* The cloud of the groups' family. */
const cmx_cloud *cmx_cloud_for(const cmx_clouds *clouds, const cmx_groups *groups);

/* Fills in the result's estimates, and the findings that are not about one trait's sizes. */
bool cmx_conclude_groups(const cmx_settings *settings, const cmx_choice *choice,
                         const cmx_clouds *clouds, cmx_log *log, cmx_trait_result *result,
                         cmx_findings *findings);

#endif
