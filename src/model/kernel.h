/* The inner loop of everything: each cohort integrated over each class of a tile. */
#ifndef CMX_MODEL_KERNEL_H
#define CMX_MODEL_KERNEL_H

#include "model/grid.h"
#include "model/integral.h"
#include "model/mixture.h"

/* How many derivatives are wanted. */
typedef enum { CMX_VALUE, CMX_GRADIENT, CMX_HESSIAN } cmx_order;

/* Classes `first` up to, but without, `end`; both are multiples of CMX_LANES. */
typedef struct {
    int first, end;
} cmx_stretch;

typedef struct {
    /* moment[j][m][c] * inverse[c] is the probability that an animal of class c is of cohort j,
     * times that cohort's average of moment m in the class. CMX_VALUE fills only CMX_ONE, and
     * CMX_GRADIENT up to CMX_B. Outside a cohort's stretch they are negligible, and are left unset.
     */
    _Alignas(32) double moment[CMX_MAX_COHORTS][CMX_N_MOMENTS][CMX_TILE];
    double inverse[CMX_TILE];
    double log_density[CMX_TILE]; /* of the mixture; see cmx_class_log_density */
    cmx_stretch stretch[CMX_MAX_COHORTS];
} cmx_integrals;

/* Fills `out` and returns the sum of count times log density, or -INFINITY. */
double cmx_integrate_tile(const cmx_tile *tile, const cmx_density *density, bool rough,
                          cmx_order order, cmx_integrals *out);

/* The same for CMX_VALUE, with every stretch the whole tile, so that cmx_membership can be used. */
double cmx_tile_memberships(const cmx_tile *tile, const cmx_density *density, bool rough,
                            cmx_integrals *out);

static inline double cmx_membership(const cmx_integrals *in, int j, int c)
{
    return in->moment[j][CMX_ONE][c] * in->inverse[c];
}

#endif
