/* Percentile intervals from resampled animals (Efron and Tibshirani 1993). */
#ifndef CMX_INFER_BOOTSTRAP_H
#define CMX_INFER_BOOTSTRAP_H

#include "base/parallel.h"
#include "base/pool.h"
#include "infer/estimate.h"

#include <stdint.h>

/* A sample as cells with counts, and a way to fit other counts. */
typedef struct {
    const double *counts;
    size_t n_cells;
    int n_values;
    /* Fits resample number `index` and writes its values. False if the fit failed. Threads call
     * it at once; `scratch` is theirs alone. */
    bool (*refit)(void *context, size_t index, const double *counts, cmx_pool *scratch,
                  double *values);
    void *context;
} cmx_resampled;

typedef struct {
    size_t resamples;
    double animals; /* in each */
    double level;
    uint32_t seed;
    cmx_progress progress;
} cmx_bootstrap_options;

/* Replaces the errors and limits of the n_values estimates, and counts the fits that failed.
 * False when memory runs out. */
bool cmx_bootstrap(const cmx_resampled *sample, const cmx_bootstrap_options *options,
                   cmx_estimate *estimates, size_t *failed);

#endif
