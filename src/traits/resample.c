#include "traits/resample.h"

#include "base/vector.h"
#include "infer/folds.h"
#include "traits/search.h"

#include <math.h>

int cmx_group_values(const cmx_groups *groups, double *values)
{
    int d = groups->d, n = 0;

    for (int j = 0; j < groups->k; j++) {
        cmx_group group = cmx_group_in_units(groups, j);

        values[n++] = group.weight;
        for (int t = 0; t < d; t++)
            values[n++] = group.mean[t];
        for (int t = 0; t < d; t++)
            values[n++] = sqrt(group.covariance[t * d + t]);
    }
    return n;
}

static bool copy_cloud(cmx_cloud *copy, const cmx_cloud *cloud, cmx_pool *pool)
{
    *copy = *cloud;
    copy->batches = cmx_pool_copy(pool, cloud->batches, cloud->n_batches, sizeof *cloud->batches);
    return copy->batches != NULL;
}

static bool refit(void *context, size_t index, const double *counts, cmx_pool *scratch,
                  double *values)
{
    const cmx_fitted_groups *fitted = context;
    cmx_groups groups = *fitted->groups;
    cmx_cloud cloud;

    (void)index;
    if (!copy_cloud(&cloud, fitted->cloud, scratch))
        return false;
    for (size_t i = 0; i < cloud.n_points; i++)
        cloud.batches[i / CMX_BATCH].count[i % CMX_BATCH] = counts[i];
    return cmx_refit_groups(&cloud, fitted->spread, &groups) && cmx_group_values(&groups, values);
}

bool cmx_bootstrap_groups(cmx_fitted_groups fitted, const cmx_bootstrap_options *options,
                          cmx_estimate *estimates, size_t *failed)
{
    const cmx_cloud *cloud = fitted.cloud;
    cmx_pool pool = {0};
    double *counts = cmx_pool_alloc(&pool, cloud->n_points, sizeof *counts);

    for (size_t i = 0; counts && i < cloud->n_points; i++)
        counts[i] = cloud->batches[i / CMX_BATCH].count[i % CMX_BATCH];
    cmx_resampled sample = {counts, cloud->n_points, fitted.groups->k * (1 + 2 * cloud->d), refit,
                            &fitted};
    bool done = counts && cmx_bootstrap(&sample, options, estimates, failed);
    cmx_pool_free(&pool);
    return done;
}

typedef struct {
    cmx_fitted_groups fitted;
    const cmx_animals *animals;
} validation;

static cmx_fold_score validate_fold(const void *context, size_t fold)
{
    const validation *v = context;
    cmx_groups groups = *v->fitted.groups;
    cmx_fold_score score = {0};
    size_t dealt = 0;
    cmx_pool scratch = {0};
    cmx_cloud cloud;
    if (!copy_cloud(&cloud, v->fitted.cloud, &scratch))
        return (cmx_fold_score){NAN, NAN};

    for (size_t i = 0; i < cloud.n_points; i++)
        if (v->animals->rows[i].label && dealt++ % CMX_FOLDS == fold)
            cloud.batches[i / CMX_BATCH].label[i % CMX_BATCH] = 0;
    cmx_refit_groups(&cloud, v->fitted.spread, &groups);
    for (size_t i = 0; i < cloud.n_points; i++) {
        const cmx_animal *row = &v->animals->rows[i];
        double membership[CMX_MAX_COHORTS];
        if (row->label == cloud.batches[i / CMX_BATCH].label[i % CMX_BATCH])
            continue;

        score.hidden += row->count;
        if (cmx_group_membership(&groups, cmx_traits_of(v->animals, i), membership) &&
            groups.groups[cmx_largest(membership, groups.k)].label == row->label)
            score.right += row->count;
    }
    cmx_pool_free(&scratch);
    return score;
}

double cmx_cross_validate_groups(cmx_fitted_groups fitted, const cmx_animals *animals)
{
    return cmx_share_right(validate_fold, &(validation){fitted, animals});
}
