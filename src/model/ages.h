/* Known groups that are ages: numbers, which may have gaps and end in a plus group. */
#ifndef CMX_MODEL_AGES_H
#define CMX_MODEL_AGES_H

#include "model/mixture.h"

typedef struct {
    int n;                      /* 0 if the labels are not ages */
    double of[CMX_MAX_COHORTS]; /* label 1 first; rising */
    bool plus;                  /* the last holds all older animals too */
} cmx_ages;

/* Writes the age of each cohort, counting on from its neighbours for one without a label. With no
 * ages (`ages` may be NULL) they are 0, 1, 2... False if some cohort has no whole age left to it.
 */
bool cmx_cohort_ages(const cmx_ages *ages, const cmx_mixture *mixture, double *of_cohorts);

static inline bool cmx_has_ages(const cmx_ages *ages)
{
    return ages && ages->n > 0;
}

#endif
