#include "analysis/analysis.h"

#include "analysis/names.h"
#include "base/text.h"

#include <math.h>

const char *cmx_label_of(const cmx_analysis *a, int j)
{
    if ((size_t)j < a->task.settings->n_names)
        return a->task.settings->names[j];
    if (a->traits)
        return a->prepared.labels[a->traits->groups.groups[j].label];
    return a->prepared.labels[a->choice.mixture.cohorts[j].label];
}

double cmx_age_of(const cmx_analysis *a, int j)
{
    double ages[CMX_MAX_COHORTS] = {0};
    const cmx_ages *known = a->followed.ids[j] ? NULL : a->prepared.sample.ages;

    return known && (cmx_cohort_ages(known, &a->choice.mixture, ages) || cmx_label_of(a, j))
               ? ages[j]
               : NAN;
}

const char *cmx_stand_in_name(cmx_pool *pool, const cmx_analysis *a, int j)
{
    const cmx_settings *settings = a->task.settings;
    const char *number = cmx_pool_format(pool, "%d", j + 1);

    if (a->followed.ids[j] || cmx_label_of(a, j))
        return NULL;
    if (!isnan(cmx_age_of(a, j)))
        return cmx_pool_format(pool, "%g?", cmx_age_of(a, j));
    if (a->task.dataset->records.labels.n > 0 ||
        cmx_text_lookup(number, settings->names, (int)settings->n_names) >= 0)
        return cmx_pool_format(pool, "unlabelled %s", number);
    return NULL;
}

const char *cmx_name_of(cmx_pool *pool, const cmx_analysis *a, int j)
{
    const char *given = a->followed.ids[j] ? a->followed.ids[j] : cmx_label_of(a, j);

    return cmx_name_cohort(pool, given ? given : cmx_stand_in_name(pool, a, j), j,
                           a->findings.reliability[j].lumped);
}

int cmx_series_of(const cmx_analysis *a, int j)
{
    int label = a->traits ? a->traits->groups.groups[j].label : a->choice.mixture.cohorts[j].label;
    int groups = a->task.dataset->records.labels.n;

    if (a->followed.ids[j])
        return a->followed.track[j];
    for (int g = 0; label && g < groups; g++)
        if (a->prepared.label_of[g + 1] == label)
            return g;
    return groups + j;
}

double cmx_separation_in(const cmx_analysis *a, int j)
{
    if (a->traits)
        return cmx_group_separation(&a->traits->groups, j, j + 1);
    return cmx_separation(&a->choice.mixture, j);
}

cmx_estimate cmx_weight_of(const cmx_analysis *a, int j)
{
    if (a->traits)
        return a->traits->estimates[j * (1 + 2 * a->traits->groups.d)];
    return a->findings.estimates[cmx_target_of(&a->findings.targets, CMX_WEIGHTS, j)];
}
cmx_discriminant cmx_discriminant_of(const cmx_analysis *a)
{
    cmx_groups groups = a->traits->groups;
    cmx_discriminant found;

    for (int j = 0; a->findings.is_recounted && j < groups.k; j++)
        groups.groups[j].weight = a->findings.fitted_weights[j];
    cmx_discriminate(&groups, &found);
    return found;
}
