/* Fits of the chosen groups to altered data: resamples, and samples with labels hidden. */
#ifndef CMX_TRAITS_RESAMPLE_H
#define CMX_TRAITS_RESAMPLE_H

#include "infer/bootstrap.h"
#include "infer/folds.h"
#include "model/model.h"
#include "traits/cloud.h"

typedef struct {
    const cmx_cloud *cloud;
    cmx_spread spread;
    const cmx_groups *groups;
} cmx_fitted_groups;

/* Writes each group's weight, means and SDs in the user's units; returns how many values. */
int cmx_group_values(const cmx_groups *groups, double *values);

/* Bootstraps those values. False when memory runs out. */
bool cmx_bootstrap_groups(cmx_fitted_groups fitted, const cmx_bootstrap_options *options,
                          cmx_estimate *estimates, size_t *failed);

/* As cmx_cross_validate, for the animals that the cloud was made from. */
bool cmx_cross_validate_groups(cmx_fitted_groups fitted, const cmx_animals *animals,
                               cmx_confusion *confusion);

#endif
