/* Where cohorts overlap, the posterior has long curved tails that no one ellipse covers, and a
 * chain that enters one stays for long. Further ellipses, laid along its ridge, let jumps reach
 * them. */
#ifndef CMX_BAYES_RIDGE_H
#define CMX_BAYES_RIDGE_H

#include "bayes/shape.h"

enum { CMX_MOST_RIDGE_SHAPES = 16 };

typedef struct {
    int n; /* 0 if one ellipse is enough */
    cmx_shape shapes[CMX_MOST_RIDGE_SHAPES];
    double share[CMX_MOST_RIDGE_SHAPES]; /* of all jumps */
} cmx_ridge;

/* Traces the ridge from the mode nearest to `theta`, along each free weight in turn. */
void cmx_trace_ridge(const cmx_posterior_density *target, const double *theta, cmx_ridge *ridge);

#endif
