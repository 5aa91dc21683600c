#include "traits/resample.h"

#include "base/vector.h"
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
    return cmx_refit_groups(&cloud, fitted->spread, &groups, NULL) &&
           cmx_group_values(&groups, values);
}

/* The animals at each point; NULL without memory. */
static double *counts_of(const cmx_cloud *cloud, cmx_pool *pool)
{
    double *counts = cmx_pool_alloc(pool, cloud->n_points, sizeof *counts);

    for (size_t i = 0; counts && i < cloud->n_points; i++)
        counts[i] = cloud->batches[i / CMX_BATCH].count[i % CMX_BATCH];
    return counts;
}

bool cmx_bootstrap_groups(cmx_fitted_groups fitted, const cmx_bootstrap_options *options,
                          cmx_estimate *estimates, size_t *failed)
{
    const cmx_cloud *cloud = fitted.cloud;
    cmx_pool pool = {0};
    double *counts = counts_of(cloud, &pool);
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

/* The cells are the cloud's points. */
static void assign_hidden(const void *context, const double *hidden, cmx_pool *scratch,
                          int *assigned)
{
    const validation *v = context;
    cmx_groups groups = *v->fitted.groups;
    cmx_cloud training;

    if (!cmx_cloud_unlabel(&training, v->fitted.cloud, hidden, scratch))
        return;
    cmx_refit_groups(&training, v->fitted.spread, &groups, NULL);
    for (size_t i = 0; i < v->animals->n; i++) {
        double membership[CMX_MAX_COHORTS];

        if (hidden[i] > 0 &&
            cmx_group_membership(&groups, cmx_traits_of(v->animals, i), membership))
            assigned[i] = groups.groups[cmx_largest(membership, groups.k)].label;
    }
}

bool cmx_cross_validate_groups(cmx_fitted_groups fitted, const cmx_animals *animals,
                               cmx_confusion *confusion)
{
    cmx_pool pool = {0};
    double *counts = counts_of(fitted.cloud, &pool);
    bool done = false;
    int *labels = cmx_pool_alloc(&pool, animals->n, sizeof *labels);

    if (counts && labels) {
        for (size_t i = 0; i < animals->n; i++)
            labels[i] = animals->rows[i].label;
        done = cmx_fill_confusion(&(cmx_validated){animals->n, counts, labels, animals->n_groups,
                                                   assign_hidden, &(validation){fitted, animals}},
                                  confusion);
    }
    cmx_pool_free(&pool);
    return done;
}
