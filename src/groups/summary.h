/* From draws with different numbers of groups to one table of cohorts. */
#ifndef CMX_GROUPS_SUMMARY_H
#define CMX_GROUPS_SUMMARY_H

#include "groups/modes.h"
#include "infer/targets.h"

/* The mode that agrees best with the draws, in the groups that it finds and in how it parts the
 * animals. NULL without memory. */
const cmx_mode *cmx_most_typical(const cmx_problem *problem, const cmx_modes *modes,
                                 const cmx_draws *draws);

/* Gives the estimates of `mixture` their errors and limits, by following in each draw the group
 * that holds most of each cohort's animals. False without memory. */
bool cmx_follow_cohorts(const cmx_mixture *mixture, const cmx_draws *draws,
                        const cmx_targets *targets, double level, cmx_estimate *estimates);

/* The share of the draws in which the cohort is a real group; see infer/reliability.h. */
double cmx_chance_of_real(const cmx_cohort *cohort, const cmx_draws *draws);

#endif
