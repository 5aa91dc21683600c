/* The priors: Dirichlet weights, normal means, and gamma precisions. */
#ifndef CMX_BAYES_PRIOR_H
#define CMX_BAYES_PRIOR_H

#include "model/map.h"

/* As the user gives it, a count or a value of 0 asks for the default. */
typedef struct {
    double weights[CMX_MAX_COHORTS], means[CMX_MAX_COHORTS];
    int n_weights, n_means;
    double mean_sd, shape, rate;
} cmx_prior;

/* Fills in proper, weak defaults, scaled by the span of the sizes and by the fit's SDs. One value
 * serves for every cohort. False if a list has another length than 1 or k. */
bool cmx_prior_complete(cmx_prior *prior, const cmx_mixture *fit, cmx_interval span);

/* The log density of θ, up to a constant. `mixture` is what θ unpacks to. */
double cmx_log_prior(const cmx_prior *prior, const cmx_map *map, const double *theta,
                     const cmx_mixture *mixture);

#endif
