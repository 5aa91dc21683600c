/* What a sample of a given size can show. */
#ifndef CMX_INFER_POWER_H
#define CMX_INFER_POWER_H

#include "base/parallel.h"
#include "infer/simulate.h"

enum { CMX_TRIAL_SAMPLES = 400 };

typedef struct {
    double animals;
    double fewer, right, more; /* the chance of each outcome for the count */
    /* The median width of each interval where the count was right; NaN if it hardly ever was. */
    double widths[CMX_MAX_COHORTS][CMX_N_QUANTITIES];
} cmx_prospect;

typedef struct {
    cmx_population population;
    cmx_spread spread;
    cmx_spacing spacing;
    double level;
    uint32_t seed;
    cmx_progress progress;
} cmx_trial;

/* Simulates samples, and fits each in the population's family and spread, with the count chosen by
 * BIC. False without memory. */
bool cmx_prospect_of(const cmx_trial *trial, double animals, cmx_prospect *prospect);

#define CMX_WANTED_POWER 0.8

/* The separation at which BIC finds two equally common normal groups with that chance; NaN if
 * these are too few animals for any. */
double cmx_detectable_separation(double animals);

#endif
