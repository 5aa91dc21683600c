/* The Gibbs sweep proper (Diebolt and Robert 1994): allocate the animals to cohorts, then draw the
 * weights, and where they are conjugate each cohort's mean and SD. */
#ifndef CMX_BAYES_ALLOCATION_H
#define CMX_BAYES_ALLOCATION_H

#include "bayes/conjugate.h"
#include "bayes/point.h"

#include <gsl/gsl_rng.h>

typedef enum {
    CMX_NO_ALLOCATION, /* it would not be exact: scaled counts, a range, fixed or several sets of
                          weights */
    CMX_WEIGHTS_ONLY,
    CMX_CONJUGATE, /* exact sizes and free normal cohorts, with equal or unequal SDs */
} cmx_allocation;

cmx_allocation cmx_allocation_for(const cmx_posterior_density *target);

/* Takes time by classes, not by animals. */
void cmx_allocation_sweep(const cmx_posterior_density *target, const cmx_conjugate *prior,
                          cmx_allocation kind, const gsl_rng *rng, cmx_point *point);

#endif
