/* The parametric bootstrap of the likelihood ratio, k cohorts against k + 1 (McLachlan 1987). */
#ifndef CMX_INFER_COUNT_TEST_H
#define CMX_INFER_COUNT_TEST_H

#include "base/parallel.h"
#include "fit/search.h"

typedef struct {
    int k;
    double statistic, p;
} cmx_count_test;

typedef struct {
    const cmx_problem *problem;
    const cmx_model *model; /* gives the family, the spread and the spacing, and the last k */
    double dispersion, alpha;
    size_t resamples;
    uint32_t seed;
    cmx_progress progress;
} cmx_count_testing;

/* Tests each count up to the model's, and one more if that is rejected at alpha. Returns how many
 * tests there were, or -1 without memory. */
int cmx_test_counts(const cmx_count_testing *testing, cmx_count_test tests[CMX_MAX_COHORTS]);

#endif
