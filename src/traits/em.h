/* EM for groups in whitened space. Its state is each group's sums of 1, x and x x'. */
#ifndef CMX_TRAITS_EM_H
#define CMX_TRAITS_EM_H

#include "model/model.h"
#include "traits/cloud.h"

enum { CMX_MAX_FEATURES = (CMX_MAX_TRAITS + 1) * (CMX_MAX_TRAITS + 2) / 2 };

typedef struct {
    int k, label[CMX_MAX_COHORTS];
    /* These describe the groups from which the last step worked out `sums`. */
    double loglik, log_certainty;
    bool collapsed; /* a covariance had to be widened */
    bool converged;
    double sums[CMX_MAX_COHORTS * CMX_MAX_FEATURES];
} cmx_em_state;

void cmx_em_state_from(const cmx_cloud *cloud, const cmx_groups *white, cmx_em_state *state);

/* The M-step. Returns whether a covariance had to be widened. */
bool cmx_em_groups(const cmx_cloud *cloud, cmx_spread spread, const cmx_em_state *state,
                   cmx_groups *white);

/* Takes about `steps` steps, fewer if a round gains less than `tolerance`. */
void cmx_em_run(const cmx_cloud *cloud, cmx_spread spread, int steps, double tolerance,
                cmx_em_state *state);

/* The sums that each group has: of 1, of x, and of the lower triangle of x x'. */
static inline int cmx_n_features(int d)
{
    return (d + 1) * (d + 2) / 2;
}

/* The E-step. */
void cmx_em_expect(const cmx_cloud *cloud, const cmx_groups *white, cmx_em_state *state);

/* An M-step and an E-step. `to` may be `from`. */
void cmx_em_step(const cmx_cloud *cloud, cmx_spread spread, const cmx_em_state *from,
                 cmx_em_state *to);

/* Where known animals were chosen by group, turns the shares of all the animals into those of the
 * others. Returns the log-likelihood that the known ones' labels would have under these. */
double cmx_shares_of_others(const cmx_cloud *cloud, cmx_groups *groups);

#endif
