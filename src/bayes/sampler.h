/* Runs chains around a fit until they have converged, and summarises them. */
#ifndef CMX_BAYES_SAMPLER_H
#define CMX_BAYES_SAMPLER_H

#include "base/parallel.h"
#include "bayes/posterior.h"
#include "infer/refit.h"

enum {
    CMX_USUAL_CHAINS = 4,
    CMX_MOST_CHAINS = 64,
    CMX_MOST_KEPT = 100000, /* draws over all chains; beyond it they are thinned */
    CMX_MOST_ITERATIONS_UNASKED = 130000,
};

typedef struct {
    /* Per chain. With no iterations given, the chains run until they converge. */
    long long chains, iterations, burn_in, thin;
    bool has_burn_in;
    cmx_conjugate prior;
} cmx_sampler_options;

typedef struct {
    cmx_fitted fitted;
    const cmx_targets *targets;
    double dispersion, level;
    uint32_t seed;
    cmx_progress progress;
} cmx_sampling;

/* The draws depend on the seed alone. Not converging is a result, not an error. */
cmx_status cmx_sample_posterior(const cmx_sampling *sampling, const cmx_sampler_options *options,
                                cmx_pool *pool, cmx_posterior *posterior, cmx_draws *draws,
                                cmx_error *err);

#endif
