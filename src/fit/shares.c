#include "fit/shares.h"

#include "base/vector.h"
#include "fit/newton.h"

#include <math.h>

/* Keeps a cohort that the gear all but misses from an infinite weight. */
static const double least_caught = 1e-12;

/* EM could never revive a share of 0, so each starts from at least this. */
static const double least_start = 1e-4;

cmx_share_problem *cmx_share_problem_new(size_t tiles, cmx_pool *pool)
{
    size_t room = tiles * CMX_TILE;
    cmx_share_problem *problem = cmx_pool_alloc(pool, 1, sizeof *problem);
    double *rows = cmx_pool_alloc(pool, (CMX_MAX_COHORTS + 3) * room, sizeof *rows);

    if (!problem || !rows)
        return NULL;
    problem->count = rows;
    problem->mixed = rows + room;
    problem->weighted = rows + 2 * room;
    for (size_t j = 0; j < CMX_MAX_COHORTS; j++)
        problem->density[j] = rows + (3 + j) * room;
    return problem;
}

bool cmx_share_problem_init(cmx_share_problem *problem, const cmx_grid *grid,
                            const cmx_mixture *mixture)
{
    cmx_density density;
    if (mixture->k == 0 || !cmx_density_init(&density, mixture))
        return false;

    problem->k = mixture->k;
    problem->n = 0;
    problem->total = grid->total;
    problem->offset = 0;
    for (int j = 0; j < density.k; j++) {
        problem->caught[j] =
            cmx_max(cmx_gear_catches(&grid->gear, &density.components[j], NULL), least_caught);
        density.weight[j] = 1 / problem->caught[j];
    }
    for (const cmx_tile *tile = grid->tiles; tile < grid->tiles + grid->n_tiles; tile++) {
        cmx_integrals in;

        problem->offset += cmx_tile_memberships(tile, &density, grid->rough, &in);
        for (int j = 0; j < density.k; j++)
            for (int i = 0; i < tile->padded; i++)
                problem->density[j][problem->n + i] = cmx_membership(&in, j, i);
        for (int i = 0; i < tile->padded; i++)
            problem->count[problem->n++] = tile->count[i];
    }
    return isfinite(problem->offset);
}

/* Writes the mixture's density in each class, and the derivative of the sum of logs in each share.
 */
CMX_VECTORISED static void mix(const cmx_share_problem *problem, const double *shares,
                               double *restrict mixed, double *restrict pull)
{
    double *restrict per_density = problem->weighted;

    for (int i = 0; i < problem->n; i++)
        mixed[i] = 1e-100;
    for (int j = 0; j < problem->k; j++) {
#pragma omp simd
        for (int i = 0; i < problem->n; i++)
            mixed[i] += shares[j] * problem->density[j][i];
    }
#pragma omp simd
    for (int i = 0; i < problem->n; i++)
        per_density[i] = problem->count[i] / mixed[i];
    for (int j = 0; j < problem->k; j++)
        pull[j] = cmx_dot(per_density, problem->density[j], problem->n);
}

static double loglik_of(const cmx_share_problem *problem, double *mixed)
{
    cmx_log_each(mixed, (size_t)problem->n);
    return problem->offset + cmx_dot(problem->count, mixed, problem->n);
}

static double take_em_steps(const cmx_share_problem *problem, const bool *used, int steps,
                            double *shares)
{
    double pull[CMX_MAX_COHORTS], sum = 0;

    for (int j = 0; j < problem->k; j++) {
        shares[j] = used[j] ? cmx_max(shares[j], least_start) : 0;
        sum += shares[j];
    }
    for (int j = 0; j < problem->k; j++)
        shares[j] /= sum;
    mix(problem, shares, problem->mixed, pull);
    for (int step = 0; step < steps; step++) {
        for (int j = 0; j < problem->k; j++)
            shares[j] *= pull[j] / problem->total;
        mix(problem, shares, problem->mixed, pull);
    }
    return loglik_of(problem, problem->mixed);
}

/* Charging the total for each unit of share makes the free maximum sum to 1. */
CMX_VECTORISED static double charged_loglik(const cmx_share_problem *problem, const double *shares,
                                            cmx_derivatives *derivatives)
{
    double *mixed = problem->mixed, *weighted = problem->weighted, charge = -problem->total;
    int k = problem->k;

    mix(problem, shares, mixed, derivatives->gradient);
    for (int j = 0; j < k; j++) {
#pragma omp simd
        for (int i = 0; i < problem->n; i++)
            weighted[i] = problem->count[i] * problem->density[j][i] / (mixed[i] * mixed[i]);
        for (int other = 0; other <= j; other++)
            derivatives->hessian[j * k + other] = derivatives->hessian[other * k + j] =
                -cmx_dot(weighted, problem->density[other], problem->n);
        derivatives->stiffness[j] = problem->total - derivatives->hessian[j * k + j];
        derivatives->gradient[j] -= problem->total;
        charge += problem->total * shares[j];
    }
    return loglik_of(problem, mixed) - charge;
}

static double evaluate(void *context, const double *shares, cmx_derivatives *derivatives)
{
    return charged_loglik(*(const cmx_share_problem **)context, shares, derivatives);
}

double cmx_shares_exactly(const cmx_share_problem *problem, const bool *used, double *shares)
{
    double lower[CMX_MAX_COHORTS] = {0}, upper[CMX_MAX_COHORTS], sum = 0;
    cmx_objective objective = {problem->k, lower, upper, evaluate, &problem};

    /* No share reaches this limit; one that is not used is held at 0. */
    for (int j = 0; j < problem->k; j++)
        upper[j] = used[j] ? 2 : 0;
    take_em_steps(problem, used, 2, shares);
    double loglik = cmx_maximise(&objective, shares, 1e-4, (cmx_effort){30, 1e-6}).value;
    for (int j = 0; j < problem->k; j++)
        sum += shares[j];
    for (int j = 0; j < problem->k; j++)
        shares[j] /= sum;
    return loglik;
}
