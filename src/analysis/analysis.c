#include "analysis/analysis.h"

#include "analysis/names.h"

const char *cmx_label_of(const cmx_analysis *a, int j)
{
    if ((size_t)j < a->task.settings->n_names)
        return a->task.settings->names[j];
    if (a->traits)
        return a->prepared.labels[a->traits->groups.groups[j].label];
    return a->prepared.labels[a->choice.mixture.cohorts[j].label];
}

const char *cmx_name_of(cmx_pool *pool, const cmx_analysis *a, int j)
{
    const char *given[CMX_MAX_COHORTS];
    int k = cmx_chosen(a)->k;

    for (int i = 0; i < k; i++)
        given[i] = a->followed.ids[i] ? a->followed.ids[i] : cmx_label_of(a, i);
    return cmx_name_cohort(pool, given, k, j, a->findings.reliability[j].lumped);
}

double cmx_separation_in(const cmx_analysis *a, int j)
{
    if (a->traits)
        return cmx_group_separation(&a->traits->groups, j, j + 1);
    return cmx_separation(&a->choice.mixture, j);
}
