#include "traits/groups.h"

#include "base/matrix.h"
#include "base/vector.h"

#include <gsl/gsl_cdf.h>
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

static void to_own_scale(const cmx_groups *mixture, const double *traits, double *x)
{
    for (int t = 0; t < mixture->d; t++)
        x[t] = mixture->family->positive ? log(traits[t]) : traits[t];
}

/* A normal's margin is normal, with the other traits' rows and columns struck out. Returns how many
 * traits the animal has. */
static int measure(const cmx_groups *mixture, int j, const double *x, double *distance,
                   double *log_volume)
{
    const cmx_group *group = &mixture->groups[j];
    double covariance[CMX_MAX_TRAITS * CMX_MAX_TRAITS], offset[CMX_MAX_TRAITS];
    int had[CMX_MAX_TRAITS], n = 0;

    for (int t = 0; t < mixture->d; t++)
        if (isfinite(x[t]))
            had[n++] = t;
    for (int a = 0; a < n; a++) {
        offset[a] = x[had[a]] - group->mean[had[a]];
        for (int b = 0; b <= a; b++)
            covariance[a * n + b] = group->covariance[had[a] * mixture->d + had[b]];
    }
    *distance = squared_distance(covariance, n, offset);
    *log_volume = isfinite(*distance) ? cmx_log_diagonal(covariance, n) : 0;
    return n;
}

bool cmx_membership_on_own_scale(const cmx_groups *mixture, const double *x, double *membership)
{
    int n = 0;

    for (int j = 0; j < mixture->k; j++) {
        double distance, log_volume;

        n = measure(mixture, j, x, &distance, &log_volume);
        membership[j] = log(mixture->groups[j].weight) - distance / 2 - log_volume;
    }
    return isfinite(cmx_softmax(membership, mixture->k)) && n > 0;
}

bool cmx_group_membership(const cmx_groups *mixture, const double *traits, double *membership)
{
    double x[CMX_MAX_TRAITS] = {0};

    to_own_scale(mixture, traits, x);
    return cmx_membership_on_own_scale(mixture, x, membership);
}

double cmx_group_typicality(const cmx_groups *mixture, int j, const double *traits)
{
    double x[CMX_MAX_TRAITS] = {0}, distance, log_volume;

    for (int t = 0; mixture->family->positive && t < mixture->d; t++)
        if (traits[t] <= 0)
            return 0;
    to_own_scale(mixture, traits, x);

    int n = measure(mixture, j, x, &distance, &log_volume);

    return distance < 1e4 ? gsl_cdf_chisq_Q(distance, n) : 0;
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
