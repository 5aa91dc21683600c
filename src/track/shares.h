/* The likeliest shares of cohorts whose means and SDs are given. The problem is concave. */
#ifndef CMX_TRACK_SHARES_H
#define CMX_TRACK_SHARES_H

#include "model/kernel.h"

enum { CMX_MOST_SHARE_TILES = 17 };

/* Each cohort's density in each class, given that the animal was caught. */
typedef struct {
    int k, n;
    double total, offset; /* the log-likelihood is `offset` plus what the shares add */
    double caught[CMX_MAX_COHORTS];
    double count[CMX_MOST_SHARE_TILES * CMX_TILE];
    double density[CMX_MAX_COHORTS][CMX_MOST_SHARE_TILES * CMX_TILE];
} cmx_share_problem;

/* The weights of `mixture` are not used. False if it is impossible. */
bool cmx_share_problem_init(cmx_share_problem *problem, const cmx_grid *grid,
                            const cmx_mixture *mixture);

/* Both improve `shares`, leave out the cohorts that are not `used`, and return the log-likelihood:
 * the first by a few EM steps, and the second at the maximum, where a share may be exactly 0. */
double cmx_shares_roughly(const cmx_share_problem *problem, const bool *used, int steps,
                          double *shares);
double cmx_shares_exactly(const cmx_share_problem *problem, const bool *used, double *shares);

#endif
