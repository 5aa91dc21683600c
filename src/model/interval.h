/* A stretch of sizes, or of any other number. */
#ifndef CMX_MODEL_INTERVAL_H
#define CMX_MODEL_INTERVAL_H

#include "base/vector.h"

typedef struct {
    double lower, upper;
} cmx_interval;

/* The least interval that holds both. */
static inline cmx_interval cmx_hull(cmx_interval a, cmx_interval b)
{
    return (cmx_interval){cmx_min(a.lower, b.lower), cmx_max(a.upper, b.upper)};
}

#endif
