/* The one likelihood: classes, open ends, the gear and known animals, for every family. */
#ifndef CMX_MODEL_LIKELIHOOD_H
#define CMX_MODEL_LIKELIHOOD_H

#include "model/kernel.h"

/* Derivatives are taken in three coordinates per cohort; cohort j's start at 3j. The weights are
 * scaled to sum to 1 after any change, so adding a constant to all their logs does nothing. */
enum { CMX_LOG_WEIGHT, CMX_MEAN, CMX_LOG_SD, CMX_PER_COHORT };
enum { CMX_MAX_COORDINATES = CMX_PER_COHORT * CMX_MAX_COHORTS };

typedef struct {
    cmx_density density;
    /* From CMX_GRADIENT up. EM's E-step includes the animals that the gear missed. */
    cmx_score_sums expected[CMX_MAX_COHORTS];
    double gradient[CMX_MAX_COORDINATES];
    double hessian[CMX_MAX_COORDINATES][CMX_MAX_COORDINATES]; /* for CMX_HESSIAN */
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
