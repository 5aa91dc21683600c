/* Fits of one trait's chosen model to altered data: resamples, and samples with labels hidden. */
#ifndef CMX_INFER_REFIT_H
#define CMX_INFER_REFIT_H

#include "fit/problem.h"
#include "infer/bootstrap.h"
#include "infer/folds.h"
#include "infer/targets.h"

typedef struct {
    const cmx_problem *problem;
    const cmx_model *model;
    const cmx_mixture *mixture;
} cmx_fitted;

/* Bootstraps the targets, and keeps the first fits in `draws`, which has room for them. False when
 * memory runs out. */
bool cmx_bootstrap_fit(cmx_fitted fitted, const cmx_targets *targets,
                       const cmx_bootstrap_options *options, cmx_estimate *estimates,
                       cmx_draws *draws, size_t *failed);

/* Assigns the known animals by fits that were not told their labels. False without memory. */
bool cmx_cross_validate(cmx_fitted fitted, cmx_confusion *confusion);

#endif
