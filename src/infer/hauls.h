/* Errors from the variation between the hauls, quadrats or nests of one sample. */
#ifndef CMX_INFER_HAULS_H
#define CMX_INFER_HAULS_H

#include "infer/refit.h"
#include "model/partition.h"

typedef struct {
    cmx_fitted fitted;
    const cmx_targets *targets;
    const cmx_partition *hauls; /* at least two */
} cmx_hauled;

/* Each takes the targets' estimates for independent animals, followed by one for each cohort's
 * number in the sample, and replaces their errors and limits. False when memory runs out. */

/* Leaves out each haul in turn, or each of 100 sets of them. No error is made smaller. */
bool cmx_jackknife_hauls(const cmx_hauled *sample, double level, cmx_estimate *estimates);

/* Resamples whole hauls, and keeps the first fits in `draws`, which has room for them. */
bool cmx_bootstrap_hauls(const cmx_hauled *sample, cmx_bootstrap_options options,
                         cmx_estimate *estimates, cmx_draws *draws, size_t *failed);

#endif
