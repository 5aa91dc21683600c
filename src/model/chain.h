/* The chain rule, from derivatives by cohort to derivatives in any parameters that set the cohorts.
 */
#ifndef CMX_MODEL_CHAIN_H
#define CMX_MODEL_CHAIN_H

#include "model/mixture.h"

/* Cohort j has three coordinates, from 3j on. The weights are scaled to sum to 1 after any change,
 * so adding a constant to all their logs does nothing. */
enum { CMX_LOG_WEIGHT, CMX_MEAN, CMX_LOG_SD, CMX_PER_COHORT };
enum {
    CMX_MAX_COORDINATES = CMX_PER_COHORT * CMX_MAX_COHORTS,
    CMX_MAX_PARAMETERS = CMX_MAX_COORDINATES + 1,
};

/* A function's derivatives in those coordinates. The stiffness is a positive scale for each
 * diagonal of the Hessian, by which the optimiser damps its steps. */
typedef struct {
    int k;
    double gradient[CMX_MAX_COORDINATES], stiffness[CMX_MAX_COORDINATES];
    double hessian[CMX_MAX_COORDINATES][CMX_MAX_COORDINATES];
} cmx_cohort_derivatives;

/* The same in n parameters. */
typedef struct {
    double gradient[CMX_MAX_PARAMETERS], stiffness[CMX_MAX_PARAMETERS];
    double hessian[CMX_MAX_PARAMETERS * CMX_MAX_PARAMETERS]; /* n by n */
} cmx_derivatives;

/* How the coordinates move with n parameters. Each moves with only a few, so this is a list. */
enum { CMX_MOST_LINKS = 24 * CMX_MAX_COHORTS };
typedef struct {
    int n, n_links;
    struct cmx_link {
        int coordinate, parameter;
        double value;
    } links[CMX_MOST_LINKS];
} cmx_jacobian;

static inline void cmx_jacobian_add(cmx_jacobian *jacobian, int j, int coordinate, int parameter,
                                    double value)
{
    jacobian->links[jacobian->n_links++] =
        (struct cmx_link){CMX_PER_COHORT * j + coordinate, parameter, value};
}

void cmx_derivatives_clear(cmx_derivatives *derivatives, int n);

/* Adds J'g to the gradient of `sum`, and J'HJ to its Hessian. Where the coordinates curve in the
 * parameters, the caller adds those terms. */
void cmx_chain(const cmx_jacobian *jacobian, const cmx_cohort_derivatives *by_cohort,
               cmx_derivatives *sum);

#endif
