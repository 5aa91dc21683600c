#include "infer/bootstrap.h"

#include "base/random.h"

#include <math.h>

typedef enum { FITTED, FAILED, NO_MEMORY } outcome;

typedef struct {
    const cmx_resampled *sample;
    const cmx_bootstrap_options *options;
    double *values;
    outcome *outcomes;
} resampling;

static void fit_resample(void *context, size_t index)
{
    const resampling *r = context;
    const cmx_resampled *sample = r->sample;
    double *values = r->values + index * (size_t)sample->n_values;
    cmx_pool scratch = {0};
    cmx_random random;

    double *counts = cmx_pool_alloc(&scratch, sample->n_cells, sizeof *counts);
    if (counts)
        cmx_multinomial(cmx_random_start(&random, r->options->seed, (uint32_t)index),
                        sample->counts, sample->n_cells, rint(r->options->animals), counts);
    bool fitted = counts && sample->refit(sample->context, index, counts, &scratch, values);
    for (int v = 0; !fitted && v < sample->n_values; v++)
        values[v] = NAN;
    r->outcomes[index] = scratch.failed ? NO_MEMORY : fitted ? FITTED : FAILED;
    cmx_pool_free(&scratch);
}

bool cmx_bootstrap(const cmx_resampled *sample, const cmx_bootstrap_options *options,
                   cmx_estimate *estimates, size_t *failed)
{
    cmx_pool pool = {0};
    size_t n = options->resamples, stride = (size_t)sample->n_values;
    resampling r = {sample, options, cmx_pool_alloc(&pool, n, stride * sizeof *r.values),
                    cmx_pool_alloc(&pool, n, sizeof *r.outcomes)};
    bool done = r.values && r.outcomes;

    if (done)
        cmx_parallel_shown(n, fit_resample, &r, options->progress, "Resampling");
    *failed = 0;
    for (size_t i = 0; done && i < n; i++) {
        *failed += r.outcomes[i] == FAILED;
        done = r.outcomes[i] != NO_MEMORY;
    }
    for (size_t v = 0; done && v < stride; v++)
        done = cmx_percentile_estimate(r.values + v, n, stride, options->level, &estimates[v]);
    cmx_pool_free(&pool);
    return done;
}
