/* The modes of the posterior, over every number of groups, and how much of it lies around each. */
#ifndef CMX_GROUPS_MODES_H
#define CMX_GROUPS_MODES_H

#include "fit/search.h"
#include "groups/prior.h"

/* What the modes and the draws share. The grids are tempered, and have the background. */
typedef struct {
    cmx_problem problem;
    cmx_model model; /* but for its k and its prior */
    cmx_prior in_theta, in_logs;
    double count_odds;
    int k_least, k_most;
    cmx_hints hints;
} cmx_group_problem;

typedef struct {
    cmx_fit fit;
    double log_evidence; /* by Laplace's method, with the prior odds of its count */
    double chance;       /* the share of the posterior that is around it */
} cmx_mode;

enum { CMX_MODES_PER_COUNT = 4 };

typedef struct {
    int n;
    cmx_mode of[CMX_MODES_PER_COUNT * CMX_MAX_COHORTS]; /* by rising k */
} cmx_modes;

/* The model of k groups, with the prior whose density is in θ. */
cmx_model cmx_group_model(const cmx_group_problem *problem, int k);

/* There may be none. False without memory. */
bool cmx_find_modes(const cmx_group_problem *problem, cmx_modes *modes);

/* Shares the chances among the modes of `k_least` groups or more. */
void cmx_share_chances(cmx_modes *modes, int k_least);

#endif
