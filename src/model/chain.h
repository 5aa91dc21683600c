/* The chain rule from the likelihood's coordinates to θ. */
#ifndef CMX_MODEL_CHAIN_H
#define CMX_MODEL_CHAIN_H

#include "model/likelihood.h"
#include "model/map.h"

/* A function's derivatives in n parameters. */
typedef struct {
    double gradient[CMX_MAX_PARAMETERS];
    double stiffness[CMX_MAX_PARAMETERS]; /* a positive scale for each diagonal of the Hessian */
    double hessian[CMX_MAX_PARAMETERS * CMX_MAX_PARAMETERS]; /* n by n */
} cmx_derivatives;

/* The log-likelihood at θ and its exact derivatives; -INFINITY where the model forbids θ. */
double cmx_loglik_derivatives(const cmx_grid *grid, const cmx_map *map, const double *theta,
                              cmx_derivatives *derivatives);

/* The information about each coordinate that the animals would give if their cohorts were known. */
void cmx_complete_information(const cmx_score *score, double *information);

#endif
