#include "model/mixture.h"

#include "base/vector.h"
#include "model/integral.h"

#include <math.h>
#include <stddef.h>

bool cmx_density_init(cmx_density *density, const cmx_mixture *mixture)
{
    density->k = mixture->k;
    for (int j = 0; j < mixture->k; j++) {
        const cmx_cohort *cohort = &mixture->cohorts[j];

        if (!(cohort->weight >= 0) ||
            !cmx_component_init(&density->components[j], mixture->family, cohort->mean, cohort->sd))
            return false;
        density->weight[j] = cohort->weight;
        density->label[j] = cohort->label;
    }
    return true;
}

double cmx_density_at(const cmx_density *density, double lower, double upper, double *membership)
{
    for (int j = 0; j < density->k; j++)
        membership[j] = log(density->weight[j]) +
                        cmx_class_log_density(&density->components[j], lower, upper, NULL);
    if (isinf(membership[cmx_largest(membership, density->k)])) {
        for (int j = 0; j < density->k; j++)
            membership[j] = 0;
        return -INFINITY;
    }
    return cmx_softmax(membership, density->k);
}

double cmx_density_share(const cmx_density *density, int j, double lower, double upper)
{
    if (isinf(lower) && isinf(upper) && lower < upper)
        return 1;
    if (!(lower < upper))
        return 0;
    return cmx_class_probability(&density->components[j], lower, upper, NULL);
}

void cmx_mixture_sort(cmx_mixture *mixture)
{
    cmx_cohort *cohorts = mixture->cohorts;

    for (int j = 1; j < mixture->k; j++) {
        cmx_cohort moved = cohorts[j];
        int at = j;

        for (; at > 0 && cohorts[at - 1].mean > moved.mean; at--)
            cohorts[at] = cohorts[at - 1];
        cohorts[at] = moved;
    }
}

double cmx_separation(const cmx_mixture *mixture, int j)
{
    const cmx_cohort *own = &mixture->cohorts[j], *next = own + 1;

    return 2 * (next->mean - own->mean) / (own->sd + next->sd);
}
