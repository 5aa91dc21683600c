/* Whether samples that share their cohorts differ. */
#ifndef CMX_INFER_COMPARISON_H
#define CMX_INFER_COMPARISON_H

#include "infer/refit.h"

typedef struct {
    double g2, df;
    double correction; /* G² is divided by this before it is judged */
} cmx_test;

typedef struct {
    cmx_test shares, means;
} cmx_comparison;

/* A cohort's mean is only freed in a sample that has so many of its animals. */
enum { CMX_LEAST_TO_COMPARE = 5 };

/* NaN without degrees of freedom. */
double cmx_test_p(cmx_test test);

/* The test of equal shares, with Williams's (1976) correction for thin samples and rare cohorts.
 * `inverse_sizes` is the sum of 1/n over the samples. */
cmx_test cmx_test_of_shares(double g2, size_t samples, double inverse_sizes, const double *animals,
                            int k);

/* For a fit whose problem has parts. False when memory runs out. */
bool cmx_compare_parts(cmx_fitted fitted, double dispersion, cmx_comparison *comparison);

#endif
