/* The inner loop of everything: each cohort integrated over each class of a tile. */
#ifndef CMX_MODEL_KERNEL_H
#define CMX_MODEL_KERNEL_H

#include "model/grid.h"
#include "model/integral.h"
#include "model/mixture.h"

/* How many derivatives are wanted. */
typedef enum { CMX_VALUE, CMX_GRADIENT, CMX_HESSIAN } cmx_order;

typedef struct {
    /* moment[j][m][c] * inverse[c] is the probability that an animal of class c is of cohort j,
     * times that cohort's average of moment m in the class. CMX_VALUE fills only CMX_ONE, and
     * CMX_GRADIENT up to CMX_B. */
    _Alignas(32) double moment[CMX_MAX_COHORTS][CMX_N_MOMENTS][CMX_TILE];
    double inverse[CMX_TILE];
    double log_density[CMX_TILE]; /* of the mixture; see cmx_class_log_density */
} cmx_integrals;

/* Fills `out` and returns the sum of count times log density, or -INFINITY. */
double cmx_integrate_tile(const cmx_tile *tile, const cmx_density *density, bool rough,
                          cmx_order order, cmx_integrals *out);

#endif
