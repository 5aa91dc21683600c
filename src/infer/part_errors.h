/* One sample's own shares and cut-offs, given the cohorts that it shares with others. */
#ifndef CMX_INFER_PART_ERRORS_H
#define CMX_INFER_PART_ERRORS_H

#include "infer/refit.h"

/* The common fit, and others that its errors allow. */
typedef struct {
    cmx_grid grid;
    const cmx_mixture *fit;
    cmx_mixture *others;
    int n;         /* -1 if the fit has no errors */
    double weight; /* turns the sum of their squared departures into a variance */
} cmx_common_fit;

/* The others are some of the `draws`; without any, they are steps of the fit's own errors. They are
 * widened as its `estimates` have been. False when memory runs out. */
bool cmx_common_fit_init(cmx_common_fit *common, cmx_fitted fitted, const cmx_draws *draws,
                         const cmx_targets *targets, const cmx_estimate *estimates, cmx_pool *pool);

/* The cohorts with this part's shares. */
cmx_mixture cmx_part_mixture(const cmx_common_fit *common, size_t part);

/* Writes each target's variance from the part's own animals, and from the common fit. */
void cmx_part_variances(const cmx_common_fit *common, size_t part, const cmx_targets *targets,
                        double *own, double *shared);

#endif
