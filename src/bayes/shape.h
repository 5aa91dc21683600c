/* An ellipse that resembles the posterior of the free parameters, or a part of it. */
#ifndef CMX_BAYES_SHAPE_H
#define CMX_BAYES_SHAPE_H

#include "bayes/point.h"

typedef struct {
    double centre[CMX_MAX_PARAMETERS];
    double factor[CMX_MAX_PARAMETERS * CMX_MAX_PARAMETERS]; /* Cholesky's, of the covariance */
    double log_volume;
} cmx_shape;

/* The shape that these derivatives of the log posterior give at `theta`. */
void cmx_shape_from(cmx_shape *shape, const cmx_posterior_density *target, const double *theta,
                    const cmx_derivatives *derivatives);

/* The same, from the posterior's own. */
void cmx_shape_from_information(cmx_shape *shape, const cmx_posterior_density *target,
                                const double *theta);

/* The square of θ's distance from the centre, in the shape's own units. */
double cmx_remoteness(const cmx_shape *shape, const cmx_posterior_density *target,
                      const double *theta);

/* Sums of draws about a shape's centre. Zeroed, it has none. */
typedef struct {
    double n, sum[CMX_MAX_PARAMETERS], products[CMX_MAX_PARAMETERS * CMX_MAX_PARAMETERS];
} cmx_scatter;

void cmx_scatter_add(cmx_scatter *scatter, const cmx_posterior_density *target,
                     const cmx_shape *shape, const double *theta);

/* Moves the shape toward the draws, and empties the scatter. For the burn-in only. */
void cmx_shape_learn(cmx_shape *shape, const cmx_posterior_density *target, cmx_scatter *scatter);

#endif
