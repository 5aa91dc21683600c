#include "model/ages.h"

#include "base/vector.h"

bool cmx_cohort_ages(const cmx_ages *ages, const cmx_mixture *mixture, double *of_cohorts)
{
    int last = -1; /* the last cohort with a label */
    bool whole = true;

    for (int j = 0; j < mixture->k; j++) {
        int label = cmx_has_ages(ages) ? mixture->cohorts[j].label : 0;

        of_cohorts[j] = j == 0 ? 0 : of_cohorts[j - 1] + 1;
        if (!label)
            continue;
        double age = ages->of[label - 1];
        double step = last < 0 ? 1 : (age - of_cohorts[last]) / (j - last);

        whole &= j == last + 1 || step >= 1;
        for (int before = last + 1; before < j; before++)
            of_cohorts[before] = last < 0 ? age - (j - before)
                                          : of_cohorts[last] + cmx_min(step, 1) * (before - last);
        of_cohorts[last = j] = age;
    }
    return whole && of_cohorts[0] >= 0 && !(last >= 0 && ages->plus && last + 1 < mixture->k);
}
