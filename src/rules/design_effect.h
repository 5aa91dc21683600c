/* Rule: animals from one haul are alike, so a sample of hauls weighs as fewer independent animals.
 * The factor is the largest design effect (Kish 1965) of the shares below the three quartiles of
 * size. */
#ifndef CMX_RULES_DESIGN_EFFECT_H
#define CMX_RULES_DESIGN_EFFECT_H

#include "base/pool.h"
#include "model/clusters.h"
#include "model/sample.h"

typedef struct {
    double effect; /* at least 1; NaN with under two clusters */
    size_t clusters;
} cmx_design;

/* For the rows that lie within `sample`, whose counts each stand for `scale` animals. */
cmx_design cmx_design_of(const cmx_clusters *clusters, const cmx_sample *sample, double scale,
                         cmx_pool *pool);

#endif
