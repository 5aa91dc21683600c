/* Notices when known animals were chosen by their group, and not by their size. */
#ifndef CMX_ANALYSIS_KNOWN_BY_H
#define CMX_ANALYSIS_KNOWN_BY_H

#include "analysis/choose.h"

/* Where the user has not said, compares the two ways of choosing under the workspace's best model.
 * If choice by group wins, marks the sample so, with a warning, and returns true. */
bool cmx_notice_choice_by_group(const cmx_task *task, const cmx_plan *plan,
                                const cmx_workspace *workspace, cmx_log *log,
                                cmx_prepared *prepared);

/* The log-likelihood of which animals are known, less BIC's charge, if they were chosen by group.
 */
double cmx_evidence_by_group(const double *known, int n_groups, double animals);

/* The same if the chance was one for all. */
double cmx_evidence_at_random(double known, double animals);

/* Choice by group must lead by this, in those units. */
#define CMX_LEAD_BY_GROUP 1.0

void cmx_warn_of_choice_by_group(cmx_log *log);

#endif
