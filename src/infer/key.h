/* The age-length key: the chance of each cohort in each class of size. A mixture
 * fitted to all sizes follows their shape at the cost of the aged animals, and then does worse than
 * a plain key. So the key's mixture is refitted to the ages given the sizes, and its chances are
 * then moved toward the ages that were read near each size. */
#ifndef CMX_INFER_KEY_H
#define CMX_INFER_KEY_H

#include "base/pool.h"
#include "model/model.h"

typedef struct {
    cmx_sample classes;
    double *chances; /* for each class, one for each cohort; NULL if there is no key */
    double worth;    /* of the fit near any size, in aged animals; infinite if it stands as it is */

    /* Of the animals caught, with the aged ones in their own cohorts. */
    double share[CMX_MAX_COHORTS], share_se[CMX_MAX_COHORTS];
} cmx_age_key;

/* With `trusted` the fit stands. False when memory runs out. */
bool cmx_make_key(const cmx_sample *sample, double scale, const cmx_model *model,
                  const cmx_mixture *fit, bool trusted, cmx_pool *pool, cmx_age_key *key);

#endif
