/* The sampler's usual prior: Dirichlet weights, normal means, and gamma precisions. */
#ifndef CMX_BAYES_CONJUGATE_H
#define CMX_BAYES_CONJUGATE_H

#include "model/objective.h"

/* As the user gives it, a count or a value of 0 asks for the default. */
typedef struct {
    double weights[CMX_MAX_COHORTS], means[CMX_MAX_COHORTS];
    int n_weights, n_means;
    double mean_sd, shape, rate;
} cmx_conjugate;

/* Fills in proper, weak defaults, scaled by the span of the sizes and by the fit's SDs. One value
 * serves for every cohort. False if a list has another length than 1 or k. */
bool cmx_conjugate_complete(cmx_conjugate *prior, const cmx_mixture *fit, cmx_interval span);

/* It has a density only up to a constant. */
cmx_prior cmx_conjugate_prior(const cmx_conjugate *prior);

#endif
