#include "fit/joint.h"

#include "base/matrix.h"
#include "model/likelihood.h"

#include <math.h>
#include <string.h>

/* Keeps the information on the weights positive where cohorts coincide. */
static const double ridge = 1e-6;

/* The cohorts of one sample at some θ. */
typedef struct {
    cmx_mixture mixture;
    int slot[CMX_MAX_COHORTS];
    bool used[CMX_MAX_COHORTS];
    double share[CMX_MAX_COHORTS];
} lineup;

static void line_up(const cmx_joint *joint, const double *theta, size_t sample, bool only_present,
                    lineup *l)
{
    const cmx_part *part = &joint->parts[sample];

    l->mixture.family = joint->map.family;
    l->mixture.k = 0;
    for (int slot = 0; slot < part->k; slot++) {
        int j = l->mixture.k;

        if (!part->used[slot] || (only_present && part->share[slot] == 0) ||
            !joint->map.cohort(joint->map.context, theta, sample, slot, &l->mixture.cohorts[j]))
            continue;
        l->mixture.cohorts[j].weight = 1;
        l->slot[j] = slot;
        l->used[j] = true;
        l->share[j] = part->share[slot];
        l->mixture.k++;
    }
}

cmx_mixture cmx_joint_mixture(const cmx_joint *joint, const double *theta, size_t sample,
                              int *slots)
{
    const cmx_gear *gear = &joint->parts[sample].grid->gear;
    cmx_density density;
    lineup l;
    double sum = 0;

    line_up(joint, theta, sample, true, &l);
    cmx_density_init(&density, &l.mixture);
    for (int j = 0; j < l.mixture.k; j++) {
        l.mixture.cohorts[j].weight =
            l.share[j] / cmx_gear_catches(gear, &density.components[j], NULL);
        sum += l.mixture.cohorts[j].weight;
        slots[j] = l.slot[j];
    }
    for (int j = 0; j < l.mixture.k; j++)
        l.mixture.cohorts[j].weight /= sum;
    return l.mixture;
}

/* Lays the sample's problem out in the workspace. False if it has no possible cohorts. */
static bool set_up(const cmx_joint *joint, const double *theta, size_t sample, lineup *l)
{
    joint->parts[sample].loglik = -INFINITY;
    line_up(joint, theta, sample, false, l);
    return cmx_share_problem_init(joint->workspace, joint->parts[sample].grid, &l->mixture);
}

static double keep(const lineup *l, double loglik, cmx_part *part)
{
    memset(part->share, 0, sizeof part->share);
    for (int j = 0; j < l->mixture.k; j++) {
        part->share[l->slot[j]] = l->share[j];
        part->used[l->slot[j]] = l->used[j];
    }
    part->loglik = loglik;
    return loglik;
}

static double solve(const cmx_joint *joint, const double *theta, size_t sample)
{
    lineup l;

    if (!set_up(joint, theta, sample, &l))
        return -INFINITY;
    return keep(&l, cmx_shares_exactly(joint->workspace, l.used, l.share), &joint->parts[sample]);
}

/* The sample's own parameters, which follow the common ones, are the logs of all its weights but
 * the heaviest. */
static void link_parameters(const cmx_joint_map *map, const double *theta, size_t sample,
                            const cmx_density *density, const int *slots, cmx_jacobian *jacobian)
{
    int heaviest = cmx_largest(density->weight, density->k);

    jacobian->n = map->n;
    jacobian->n_links = 0;
    for (int j = 0; j < density->k; j++) {
        double of_mean[CMX_MAX_PARAMETERS], of_log_sd[CMX_MAX_PARAMETERS];

        map->derivatives(map->context, theta, sample, slots[j], of_mean, of_log_sd);
        for (int p = 0; p < map->n; p++) {
            if (of_mean[p] != 0)
                cmx_jacobian_add(jacobian, j, CMX_MEAN, p, of_mean[p]);
            if (of_log_sd[p] != 0)
                cmx_jacobian_add(jacobian, j, CMX_LOG_SD, p, of_log_sd[p]);
        }
        if (j != heaviest)
            cmx_jacobian_add(jacobian, j, CMX_LOG_WEIGHT, jacobian->n++, 1);
    }
}

/* Adds the derivatives in the first `common` of `all` parameters. The others adjust to any change
 * in those, which flattens the likelihood by a Schur complement. `own` is overwritten. */
static void add_profiled(cmx_derivatives *own, int all, int common, cmx_derivatives *sum)
{
    int n = all - common;
    double factor[CMX_MAX_COHORTS * CMX_MAX_COHORTS];

    for (int a = 0; a < n; a++) {
        for (int b = 0; b <= a; b++)
            factor[a * n + b] = -own->hessian[(common + a) * all + common + b];
        factor[a * n + a] += ridge * (factor[a * n + a] + 1);
    }
    if (!cmx_cholesky(factor, n))
        n = 0;
    for (int p = 0; p < common; p++)
        cmx_solve_lower(factor, n, own->hessian + p * all + common);
    for (int p = 0; p < common; p++) {
        const double *row = own->hessian + p * all;

        sum->gradient[p] += own->gradient[p];
        sum->stiffness[p] += own->stiffness[p];
        for (int q = 0; q < common; q++)
            sum->hessian[p * common + q] +=
                row[q] + cmx_dot(row + common, own->hessian + q * all + common, n);
    }
}

/* The map's own second derivatives are left out: their terms have mean zero. */
static bool add_derivatives(const cmx_joint *joint, const double *theta, size_t sample,
                            cmx_derivatives *sum)
{
    int slots[CMX_MAX_COHORTS] = {0};
    cmx_mixture mixture = cmx_joint_mixture(joint, theta, sample, slots);
    cmx_score score;
    cmx_jacobian jacobian;
    cmx_derivatives own;

    if (!isfinite(cmx_loglik_score(joint->parts[sample].grid, &mixture, CMX_HESSIAN, &score)))
        return false;
    link_parameters(&joint->map, theta, sample, &score.density, slots, &jacobian);
    cmx_derivatives_clear(&own, jacobian.n);
    cmx_chain(&jacobian, &score.derivatives, &own);
    add_profiled(&own, jacobian.n, joint->map.n, sum);
    return true;
}

static double evaluate(void *context, const double *theta, cmx_derivatives *derivatives)
{
    const cmx_joint *joint = context;
    double loglik = 0;

    cmx_derivatives_clear(derivatives, joint->map.n);
    for (size_t i = 0; i < joint->n; i++) {
        loglik += solve(joint, theta, i);
        if (!isfinite(loglik) || !add_derivatives(joint, theta, i, derivatives))
            return -INFINITY;
    }
    return loglik;
}

cmx_objective cmx_joint_objective(cmx_joint *joint)
{
    return (cmx_objective){joint->map.n, joint->map.lower, joint->map.upper, evaluate, joint};
}
