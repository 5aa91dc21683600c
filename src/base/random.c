#include "base/random.h"

#include <assert.h>
#include <gsl/gsl_randist.h>
#include <math.h>

/* The MurmurHash3 finaliser: one-to-one, and it parts neighbouring numbers. */
static uint32_t scramble(uint32_t x)
{
    x = (x ^ (x >> 16)) * 0x85ebca6bU;
    x = (x ^ (x >> 13)) * 0xc2b2ae35U;
    return x ^ (x >> 16);
}

gsl_rng *cmx_random_start(cmx_random *random, uint32_t seed, uint32_t stream)
{
    assert(gsl_rng_taus2->size <= sizeof random->state);
    random->gsl = (gsl_rng){.type = gsl_rng_taus2, .state = random->state};
    gsl_rng_set(&random->gsl, scramble(scramble(seed) + stream));
    return &random->gsl;
}

double cmx_binomial(const gsl_rng *rng, double probability, double trials)
{
    /* GSL's binomial overflows an int from about 2e8 trials. The middle one of so many uniform
     * draws has a beta distribution, and settles half of them (Devroye 1986). */
    const double most = 1e7;
    double successes = 0;

    while (trials > most) {
        double half = floor(trials / 2) + 1, middle = gsl_ran_beta(rng, half, trials + 1 - half);

        if (middle < probability) {
            successes += half;
            trials -= half;
            probability = (probability - middle) / (1 - middle);
        } else {
            trials = half - 1;
            probability /= middle;
        }
    }
    return successes + (trials >= 1 ? gsl_ran_binomial(rng, probability, (unsigned)trials) : 0);
}

void cmx_multinomial(const gsl_rng *rng, const double *odds, size_t n, double trials,
                     double *counts)
{
    double rest = 0;
    size_t last = 0;

    for (size_t i = 0; i < n; i++) {
        counts[i] = 0;
        rest += odds[i];
        if (odds[i] > 0)
            last = i;
    }
    for (size_t i = 0; i < last && trials > 0; i++) {
        if (odds[i] > 0)
            counts[i] = cmx_binomial(rng, odds[i] < rest ? odds[i] / rest : 1, trials);
        trials -= counts[i];
        rest -= odds[i];
    }
    counts[last] = trials;
}
