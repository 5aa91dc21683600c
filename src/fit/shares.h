/* The likeliest shares of cohorts whose means and SDs are given. The problem is concave. */
#ifndef CMX_FIT_SHARES_H
#define CMX_FIT_SHARES_H

#include "model/kernel.h"

/* Each cohort's density in each class, given that the animal was caught. */
typedef struct {
    int k, n;
    double total, offset; /* the log-likelihood is `offset` plus what the shares add */
    double caught[CMX_MAX_COHORTS];
    /* Rows with a number for each class. The last two are only for working in. */
    double *count, *density[CMX_MAX_COHORTS], *mixed, *weighted;
} cmx_share_problem;

/* Room for the problem of any grid of up to `tiles` tiles; NULL without memory. */
cmx_share_problem *cmx_share_problem_new(size_t tiles, cmx_pool *pool);

/* The weights of `mixture` are not used. False if it is impossible. */
bool cmx_share_problem_init(cmx_share_problem *problem, const cmx_grid *grid,
                            const cmx_mixture *mixture);

/* Takes `shares` to the maximum, where one may be exactly 0, and returns the log-likelihood.
 * Cohorts that are not `used` are left out. */
double cmx_shares_exactly(const cmx_share_problem *problem, const bool *used, double *shares);

#endif
