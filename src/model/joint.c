#include "model/joint.h"

#include <math.h>
#include <string.h>

#include "base/matrix.h"
#include "base/vector.h"
#include "model/newton.h"

/* What is left to gain is then added from the derivatives, so this can be loose. */
static const cmx_effort effort = {40, 1e-4};
static const double widest_tilt = 30;

typedef struct {
    cmx_grid grid;
    const cmx_mixture *common;
    double precision; /* of a tilt */
    cmx_tilted *tilted;
} tilting;

cmx_grid cmx_grid_part(const cmx_grid *grid, size_t part)
{
    size_t first = part > 0 ? grid->part_ends[part - 1] : 0;
    cmx_grid own = *grid;

    own.tiles += first;
    own.n_tiles = grid->part_ends[part] - first;
    own.n_parts = 0;
    own.total = 0;
    for (size_t t = 0; t < own.n_tiles; t++)
        own.total += cmx_tile_total(&own.tiles[t]);
    return own;
}

static double evaluate(void *context, const double *tilts, cmx_derivatives *derivatives)
{
    const tilting *t = context;
    cmx_tilted *own = t->tilted;
    const cmx_cohort_derivatives *by_cohort = &own->score.derivatives;
    int k = t->common->k;
    double weights[CMX_MAX_COHORTS];

    for (int j = 0; j < k; j++)
        weights[j] = log(t->common->cohorts[j].weight) + (own->tilts[j] = tilts[j]);
    cmx_softmax(weights, k);
    for (int j = 0; j < k; j++)
        own->mixture.cohorts[j].weight = weights[j];
    own->loglik = cmx_loglik_score(&t->grid, &own->mixture, CMX_HESSIAN, &own->score);
    for (int a = 0; isfinite(own->loglik) && a < k; a++) {
        derivatives->gradient[a] = by_cohort->gradient[3 * a] - t->precision * tilts[a];
        derivatives->stiffness[a] = by_cohort->stiffness[3 * a] + t->precision;
        for (int b = 0; b < k; b++)
            derivatives->hessian[a * k + b] =
                by_cohort->hessian[3 * a][3 * b] - (a == b) * t->precision;
    }
    return own->loglik - t->precision * cmx_dot(tilts, tilts, k) / 2;
}

/* Away from a true peak the likelihood may curve upward, and then the prior alone serves. */
static void factor_information(double precision, cmx_tilted *own)
{
    int k = own->mixture.k;

    for (int trusted = 1; trusted >= 0; trusted--) {
        for (int a = 0; a < k; a++)
            for (int b = 0; b <= a; b++)
                own->factor[a * k + b] =
                    (a == b) * precision - trusted * own->score.derivatives.hessian[3 * a][3 * b];
        if (cmx_cholesky(own->factor, k))
            return;
    }
}

void cmx_tilt(const cmx_grid *grid, size_t part, const cmx_mixture *mixture, cmx_tilted *tilted)
{
    tilting t = {cmx_grid_part(grid, part), mixture, 1 / cmx_square(grid->tilt_sd), tilted};
    double tilts[CMX_MAX_COHORTS] = {0}, lower[CMX_MAX_COHORTS], upper[CMX_MAX_COHORTS];

    for (int j = 0; j < mixture->k; j++) {
        lower[j] = -widest_tilt;
        upper[j] = widest_tilt;
    }
    tilted->mixture = *mixture;
    cmx_maximise(&(cmx_objective){mixture->k, lower, upper, evaluate, &t}, tilts, 0.01, effort);
    if (memcmp(tilts, tilted->tilts, (size_t)mixture->k * sizeof *tilts) != 0)
        evaluate(&t, tilts, &(cmx_derivatives){0});
    if (isfinite(tilted->loglik))
        factor_information(t.precision, tilted);
}

/* Returns the peak. `pull` receives what is left of the tilts' gradient, in standard errors. */
static double peak_of(const cmx_tilted *own, double precision, double *pull)
{
    int k = own->mixture.k;

    for (int j = 0; j < k; j++)
        pull[j] = own->score.derivatives.gradient[3 * j] - precision * own->tilts[j];
    cmx_solve_lower(own->factor, k, pull);
    return own->loglik +
           (cmx_dot(pull, pull, k) - precision * cmx_dot(own->tilts, own->tilts, k)) / 2;
}

/* The tilts follow any change in the cohorts, which flattens the peak by a Schur complement. */
static void add_part(const cmx_tilted *own, double precision, const double *pull, cmx_score *sum)
{
    const cmx_cohort_derivatives *d = &own->score.derivatives;
    double coupling[CMX_MAX_COORDINATES][CMX_MAX_COHORTS];
    int k = own->mixture.k;

    for (int a = 0; a < 3 * k; a++) {
        for (int j = 0; j < k; j++)
            coupling[a][j] = d->hessian[a][3 * j];
        cmx_solve_lower(own->factor, k, coupling[a]);
        sum->derivatives.gradient[a] += d->gradient[a] + cmx_dot(coupling[a], pull, k);
        sum->derivatives.stiffness[a] +=
            a % 3 == CMX_LOG_WEIGHT ? cmx_min(d->stiffness[a], precision) : d->stiffness[a];
        for (int b = 0; b <= a; b++)
            sum->derivatives.hessian[b][a] = sum->derivatives.hessian[a][b] +=
                d->hessian[a][b] + cmx_dot(coupling[a], coupling[b], k);
    }
    for (int j = 0; j < k; j++) {
        sum->expected[j].count += own->score.expected[j].count;
        sum->expected[j].a += own->score.expected[j].a;
        sum->expected[j].b += own->score.expected[j].b;
    }
}

/* With no `score` it gives the integral, and otherwise the peak. */
static double sum_parts(const cmx_grid *grid, const cmx_mixture *mixture, cmx_score *score)
{
    double sum = 0, precision = 1 / cmx_square(grid->tilt_sd), pull[CMX_MAX_COHORTS];
    cmx_tilted own;

    for (size_t part = 0; part < grid->n_parts; part++) {
        cmx_tilt(grid, part, mixture, &own);
        if (!isfinite(own.loglik))
            return -INFINITY;
        sum += peak_of(&own, precision, pull);
        if (score)
            add_part(&own, precision, pull, score);
        else
            sum -= cmx_log_diagonal(own.factor, mixture->k) + mixture->k * log(grid->tilt_sd);
    }
    return sum;
}

double cmx_joint_score(const cmx_grid *grid, const cmx_mixture *mixture, cmx_order order,
                       cmx_score *score)
{
    if (grid->n_parts == 0)
        return cmx_loglik_score(grid, mixture, order, score);
    memset(score, 0, sizeof *score);
    score->derivatives.k = mixture->k;
    return cmx_density_init(&score->density, mixture) ? sum_parts(grid, mixture, score) : -INFINITY;
}

double cmx_joint_loglik(const cmx_grid *grid, const cmx_mixture *mixture)
{
    return grid->n_parts == 0 ? cmx_loglik(grid, mixture) : sum_parts(grid, mixture, NULL);
}
cmx_mixture cmx_overall_mixture(const cmx_grid *grid, const cmx_mixture *mixture)
{
    cmx_mixture overall = *mixture;
    cmx_score score;
    double total = 0;

    if ((grid->n_parts == 0 && !grid->known_by_group) ||
        !isfinite(cmx_joint_score(grid, mixture, CMX_GRADIENT, &score)))
        return overall;
    for (int j = 0; j < overall.k; j++)
        total += overall.cohorts[j].weight = cmx_max(score.expected[j].count, 1e-9);
    for (int j = 0; j < overall.k; j++)
        overall.cohorts[j].weight /= total;
    return overall;
}
