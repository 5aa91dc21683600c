/* Fits of one trait's chosen model to altered data: resamples, and samples with labels hidden. */
#ifndef CMX_INFER_REFIT_H
#define CMX_INFER_REFIT_H

#include "fit/problem.h"
#include "infer/bootstrap.h"
#include "infer/targets.h"

typedef struct {
    const cmx_problem *problem;
    const cmx_model *model;
    const cmx_mixture *mixture;
} cmx_fitted;

/* Bootstraps the targets, and keeps the first fits in `draws`. False when memory runs out. */
bool cmx_bootstrap_fit(cmx_fitted fitted, const cmx_targets *targets,
                       const cmx_bootstrap_options *options, cmx_pool *pool,
                       cmx_estimate *estimates, cmx_draws *draws, size_t *failed);

/* The share of known animals that are assigned to their own group by a fit that was not told
 * their labels. NaN when memory runs out. */
double cmx_cross_validate(cmx_fitted fitted);

#endif
