#include "model/family.h"

#include <math.h>
#include <string.h>

const cmx_family *const cmx_families[CMX_N_FAMILIES] = {&cmx_normal, &cmx_gamma, &cmx_lognormal,
                                                        &cmx_weibull};

const cmx_family *cmx_family_named(const char *name)
{
    for (int i = 0; i < CMX_N_FAMILIES; i++)
        if (strcmp(name, cmx_families[i]->name) == 0)
            return cmx_families[i];
    return NULL;
}

int cmx_family_number(const cmx_family *family)
{
    int number = 0;

    while (number + 1 < CMX_N_FAMILIES && cmx_families[number] != family)
        number++;
    return number;
}

bool cmx_component_init(cmx_component *component, const cmx_family *family, double mean, double sd)
{
    *component = (cmx_component){.family = family, .mean = mean, .sd = sd};
    return isfinite(mean) && isfinite(sd) && sd > 0 && (mean > 0 || !family->positive) &&
           family->prepare(component);
}

void cmx_jacobian_from_cv(const cmx_component *c, const double by_cv[2],
                          const double by_cv_twice[2], cmx_family_jacobian *jacobian)
{
    double by_log_mean[2] = {1 / c->unit - by_cv[0], -by_cv[1]};

    for (int i = 0; i < 2; i++) {
        jacobian->first[i][0] = by_log_mean[i] / c->mean;
        jacobian->first[i][1] = by_cv[i];
        jacobian->second[i][0] = (by_cv_twice[i] - by_log_mean[i]) / cmx_square(c->mean);
        jacobian->second[i][1] = -by_cv_twice[i] / c->mean;
        jacobian->second[i][2] = by_cv_twice[i];
    }
}
