#include "traits/groups.h"

#include "base/matrix.h"
#include "base/vector.h"

#include <math.h>

cmx_group cmx_group_in_units(const cmx_groups *mixture, int j)
{
    cmx_group group = mixture->groups[j];
    int d = mixture->d;

    for (int a = 0; mixture->family->positive && a < d; a++)
        group.mean[a] = exp(group.mean[a] + group.covariance[a * d + a] / 2);
    for (int i = 0; mixture->family->positive && i < d * d; i++)
        group.covariance[i] = group.mean[i / d] * group.mean[i % d] * expm1(group.covariance[i]);
    return group;
}

cmx_group cmx_group_from_units(const cmx_family *family, int d, const cmx_group *group)
{
    cmx_group own = *group;

    for (int i = 0; family->positive && i < d * d; i++)
        own.covariance[i] = log1p(group->covariance[i] / (group->mean[i / d] * group->mean[i % d]));
    for (int a = 0; family->positive && a < d; a++)
        own.mean[a] = log(group->mean[a]) - own.covariance[a * d + a] / 2;
    return own;
}

/* Factors `covariance` and overwrites `offset`. Infinite if the covariance is singular. */
static double squared_distance(double *covariance, int n, double *offset)
{
    double sum = 0;
    if (!cmx_cholesky(covariance, n))
        return INFINITY;

    cmx_solve_lower(covariance, n, offset);
    for (int a = 0; a < n; a++)
        sum += offset[a] * offset[a];
    return sum;
}

bool cmx_group_membership(const cmx_groups *mixture, const double *traits, double *membership)
{
    int had[CMX_MAX_TRAITS], n = 0;
    double x[CMX_MAX_TRAITS];

    for (int t = 0; t < mixture->d; t++) {
        x[n] = mixture->family->positive ? log(traits[t]) : traits[t];
        if (isfinite(x[n]))
            had[n++] = t;
    }
    /* A normal's margin is normal, with the other traits' rows and columns struck out. */
    for (int j = 0; j < mixture->k; j++) {
        const cmx_group *group = &mixture->groups[j];
        double covariance[CMX_MAX_TRAITS * CMX_MAX_TRAITS], offset[CMX_MAX_TRAITS];

        for (int a = 0; a < n; a++) {
            offset[a] = x[a] - group->mean[had[a]];
            for (int b = 0; b <= a; b++)
                covariance[a * n + b] = group->covariance[had[a] * mixture->d + had[b]];
        }
        membership[j] = log(group->weight) - squared_distance(covariance, n, offset) / 2;
        if (isfinite(membership[j]))
            membership[j] -= cmx_log_diagonal(covariance, n);
    }
    return isfinite(cmx_softmax(membership, mixture->k)) && n > 0;
}

double cmx_group_separation(const cmx_groups *mixture, int a, int b)
{
    const cmx_group *one = &mixture->groups[a], *other = &mixture->groups[b];
    double covariance[CMX_MAX_TRAITS * CMX_MAX_TRAITS], offset[CMX_MAX_TRAITS];

    for (int t = 0; t < mixture->d; t++)
        offset[t] = one->mean[t] - other->mean[t];
    for (int i = 0; i < mixture->d * mixture->d; i++)
        covariance[i] = (one->covariance[i] + other->covariance[i]) / 2;
    return sqrt(squared_distance(covariance, mixture->d, offset));
}

void cmx_groups_sort(cmx_groups *mixture)
{
    for (int j = 1; j < mixture->k; j++)
        for (int at = j; at > 0 && cmx_group_in_units(mixture, at - 1).mean[0] >
                                       cmx_group_in_units(mixture, at).mean[0];
             at--) {
            cmx_group moved = mixture->groups[at];

            mixture->groups[at] = mixture->groups[at - 1];
            mixture->groups[at - 1] = moved;
        }
}
