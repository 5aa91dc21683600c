/* What a fit maximises and the sampler explores: the log-likelihood, plus the model's prior if any.
 */
#ifndef CMX_MODEL_OBJECTIVE_H
#define CMX_MODEL_OBJECTIVE_H

#include "model/likelihood.h"
#include "model/map.h"

struct cmx_prior {
    /* The log density of θ, which unpacks to `mixture`. Its derivatives are added to `sum`, unless
     * that is NULL. */
    double (*log_density)(const void *context, const cmx_map *map, const double *theta,
                          const cmx_mixture *mixture, cmx_derivatives *sum);
    const void *context;
};

/* The two parts are kept apart, since criteria and tests need the likelihood alone. */
typedef struct {
    double loglik; /* -INFINITY where the model forbids θ */
    double log_prior;
} cmx_height;

static inline double cmx_total(cmx_height height)
{
    return height.loglik + height.log_prior;
}

/* 0 for a model without a prior, unless its known ages are nearly out of order. */
double cmx_log_prior(const cmx_map *map, const double *theta, const cmx_mixture *mixture);

/* The height at θ, and the cohorts there. The tilts of several samples are integrated out. */
cmx_height cmx_height_at(const cmx_grid *grid, const cmx_map *map, const double *theta,
                         cmx_mixture *mixture);

/* The height at θ, and the exact derivatives of its total. The tilts are at their peak. */
cmx_height cmx_height_derivatives(const cmx_grid *grid, const cmx_map *map, const double *theta,
                                  cmx_derivatives *derivatives);

#endif
