/* The stage that --groups adds: the choice and its findings made again, under what is known of such
 * groups. The fit by the criterion gives it starts, a family, and a measure of how clear the sample
 * is. */
#ifndef CMX_ANALYSIS_INFORMED_H
#define CMX_ANALYSIS_INFORMED_H

#include "analysis/conclude.h"

typedef struct {
    bool weighed;
    double chance[CMX_MAX_COHORTS + 1]; /* of each count; NaN where it was not tried */
    double animals;                     /* that the sample weighed as */
    double odds;                        /* on each further group, beforehand */
    double log_bayes_factor;            /* of two groups against one; NaN unless both were tried */
    cmx_prior prior;                    /* to which the choice's model points */
} cmx_counts;

/* Replaces the criterion's choice and findings. */
bool cmx_weigh_groups(const cmx_settings *settings, const cmx_prepared *prepared,
                      const cmx_plan *plan, const cmx_workspace *workspace, cmx_log *log,
                      cmx_choice *choice, cmx_findings *findings, cmx_counts *counts);

#endif
