/* A number with its uncertainty. */
#ifndef CMX_INFER_ESTIMATE_H
#define CMX_INFER_ESTIMATE_H

#include <stdbool.h>
#include <stddef.h>

/* NaN marks what cannot be had. */
typedef struct {
    double value, se, lower, upper;
} cmx_estimate;

/* The scale on which an interval is symmetric. It keeps the interval within the bounds. */
typedef enum { CMX_LINEAR, CMX_LOG, CMX_LOGIT } cmx_scale;

cmx_estimate cmx_bare_estimate(double value);
cmx_estimate cmx_wald_estimate(double value, double se, cmx_scale scale, double level);

/* Percentile limits and the SD of n draws, each `stride` apart. NaNs are left out, and there is no
 * interval if they are the greater part. False when memory runs out. */
bool cmx_percentile_estimate(const double *draws, size_t n, size_t stride, double level,
                             cmx_estimate *estimate);

/* For a share that may be near 0 or 1: Jeffreys's interval, from as many animals as would give this
 * error, and no more than `animals` (Korn and Graubard 1998). */
cmx_estimate cmx_share_estimate(double share, double se, double animals, double level);

/* The estimate of a multiple of its quantity. */
cmx_estimate cmx_scaled_estimate(cmx_estimate estimate, double factor);

#endif
