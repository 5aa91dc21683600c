/* The one likelihood: classes, open ends, the gear and known animals, for every family. */
#ifndef CMX_MODEL_LIKELIHOOD_H
#define CMX_MODEL_LIKELIHOOD_H

#include "model/chain.h"
#include "model/kernel.h"

typedef struct {
    cmx_density density;
    /* From CMX_GRADIENT up. EM's E-step includes the animals that the gear missed. */
    cmx_score_sums expected[CMX_MAX_COHORTS];
    cmx_cohort_derivatives derivatives; /* the Hessian and the stiffness need CMX_HESSIAN */
} cmx_score;

/* The sum over animals of log(P / width), or -INFINITY for an impossible mixture. */
double cmx_loglik(const cmx_grid *grid, const cmx_mixture *mixture);

/* The same, with derivatives. */
double cmx_loglik_score(const cmx_grid *grid, const cmx_mixture *mixture, cmx_order order,
                        cmx_score *score);

/* The sum over animals of the log of their largest membership probability. */
double cmx_log_certainty(const cmx_grid *grid, const cmx_mixture *mixture);

/* Writes each cohort's share of the catch; returns the share of all animals caught. */
double cmx_shares_caught(const cmx_density *density, const cmx_gear *gear, double *shares);

#endif
