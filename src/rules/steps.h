/* The counts of a sample at every step of size, empty ones included: what the rules on habits read.
 */
#ifndef CMX_RULES_STEPS_H
#define CMX_RULES_STEPS_H

#include "base/pool.h"
#include "model/sample.h"

typedef struct {
    double *counts; /* in animals */
    int n;          /* 0 if the classes are not of one width, or are too many */
    double first;   /* the size of counts[0], in steps from zero */
    double least;   /* the smallest count that is not zero */
} cmx_steps;

/* Open classes are left out. Running out of memory marks the pool failed. */
cmx_steps cmx_steps_of(const cmx_sample *sample, double scale, cmx_pool *pool);

/* The place of one of the sample's classes among its steps. */
int cmx_step_of(const cmx_sample *sample, const cmx_class *c);

static inline double cmx_count_at(const cmx_steps *steps, int i)
{
    return i >= 0 && i < steps->n ? steps->counts[i] : 0;
}

/* The mean of the middle two of four counts, `near` and `far` either side of step i. */
double cmx_typical_around(const cmx_steps *steps, int i, int near, int far);

#endif
