/* Seeded random numbers that do not depend on which thread draws them. */
#ifndef CMX_BASE_RANDOM_H
#define CMX_BASE_RANDOM_H

#include <gsl/gsl_rng.h>
#include <stdint.h>

/* A GSL generator that needs no allocation. It points into itself, so it cannot be copied. */
typedef struct {
    gsl_rng gsl;
    unsigned long state[4];
} cmx_random;

/* Starts stream number `stream` of `seed`. One seed's streams all start differently. */
gsl_rng *cmx_random_start(cmx_random *random, uint32_t seed, uint32_t stream);

/* A binomial draw for any whole number of trials. */
double cmx_binomial(const gsl_rng *rng, double probability, double trials);

/* Shares `trials` among n outcomes in proportion to `odds`, which must not all be zero. */
void cmx_multinomial(const gsl_rng *rng, const double *odds, size_t n, double trials,
                     double *counts);

#endif
