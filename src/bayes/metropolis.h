/* Metropolis-Hastings moves on the fit's own likelihood, with the allocations summed out. They are
 * exact for every model, and do not slow down where cohorts overlap. */
#ifndef CMX_BAYES_METROPOLIS_H
#define CMX_BAYES_METROPOLIS_H

#include "bayes/point.h"

#include <gsl/gsl_rng.h>

/* An ellipse that resembles the posterior of the free parameters. */
typedef struct {
    double centre[CMX_MAX_PARAMETERS];
    double factor[CMX_MAX_PARAMETERS * CMX_MAX_PARAMETERS]; /* Cholesky's, of the covariance */
} cmx_shape;

/* The shape that the posterior's curvature gives at `theta`. */
void cmx_shape_from_information(cmx_shape *shape, const cmx_posterior_density *target,
                                const double *theta);

/* Sums of draws about a shape's centre. Zeroed, it has none. */
typedef struct {
    double n, sum[CMX_MAX_PARAMETERS], products[CMX_MAX_PARAMETERS * CMX_MAX_PARAMETERS];
} cmx_scatter;

void cmx_scatter_add(cmx_scatter *scatter, const cmx_posterior_density *target,
                     const cmx_shape *shape, const double *theta);

/* Moves the shape toward the draws, and empties the scatter. For the burn-in only. */
void cmx_shape_learn(cmx_shape *shape, const cmx_posterior_density *target, cmx_scatter *scatter);

/* Sets θ to a normal draw around `from`, `width` times as wide as the shape, and evaluates it. */
void cmx_draw_near(const cmx_posterior_density *target, const cmx_shape *shape, const double *from,
                   double width, const gsl_rng *rng, cmx_point *point);

/* A random-walk step, and a jump to an independent draw from a t distribution of the shape.
 * Each returns whether it was accepted. */
bool cmx_walk(const cmx_posterior_density *target, const cmx_shape *shape, const gsl_rng *rng,
              cmx_point *point);
bool cmx_jump(const cmx_posterior_density *target, const cmx_shape *shape, const gsl_rng *rng,
              cmx_point *point);

/* A step in one parameter, of any length up to the prior's. Where the posterior is nothing like an
 * ellipse, this lets a nearly empty cohort cross the sample. */
bool cmx_nudge(const cmx_posterior_density *target, const gsl_rng *rng, cmx_point *point);

#endif
