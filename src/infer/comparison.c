#include "infer/comparison.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>

#include "base/vector.h"
#include "fit/climb.h"
#include "model/joint.h"

/* With tilts this wide, shares are as good as free. */
static const double free_tilts = 10;

typedef struct {
    double animals, loglik;
    double gain; /* from means of its own */
    int freed;
} part_result;

typedef struct {
    cmx_grid grid;
    const cmx_model *model;
    cmx_mixture common;
    part_result *results;
} comparing;

double cmx_test_p(cmx_test test)
{
    return test.df > 0 ? gsl_cdf_chisq_Q(test.g2 / test.correction, test.df) : NAN;
}

cmx_test cmx_test_of_shares(double g2, size_t samples, double inverse_sizes, const double *animals,
                            int k)
{
    double df = (double)(samples - 1) * (k - 1), n = 0, inverse_animals = 0;

    for (int j = 0; j < k; j++) {
        n += animals[j];
        inverse_animals += 1 / cmx_max(animals[j], (double)samples);
    }
    double excess = (n * inverse_sizes - 1) * cmx_max(n * inverse_animals - 1, 0) / (6 * n * df);

    return (cmx_test){cmx_max(g2, 0), df, df > 0 ? 1 + excess : 1};
}

static void compare_part(void *context, size_t part)
{
    const comparing *c = context;
    cmx_grid grid = cmx_grid_part(&c->grid, part);
    part_result *result = &c->results[part];
    cmx_fixed held = {0};
    cmx_tilted own;

    cmx_tilt(&c->grid, part, &c->common, &own);
    *result = (part_result){grid.total, own.loglik, 0, 0};
    for (int j = 0; j < own.mixture.k; j++) {
        held.held[CMX_SDS][j] = true;
        held.held[CMX_MEANS][j] = own.score.expected[j].count < CMX_LEAST_TO_COMPARE;
        held.value[CMX_SDS][j] = own.mixture.cohorts[j].sd;
        held.value[CMX_MEANS][j] = own.mixture.cohorts[j].mean;
        result->freed += !held.held[CMX_MEANS][j];
    }

    cmx_model model = {c->model->family,        CMX_UNEQUAL, CMX_FREE,
                       own.mixture.k,           &held,       c->model->limits,
                       .labels_may_cross = true};
    cmx_fit fit = {own.mixture, .damping = 0.01};

    if (result->freed > 0)
        cmx_newton(&grid, &model, &fit, (cmx_effort){30, 1e-3});
    result->gain = result->freed > 0 ? cmx_max(fit.height.loglik - own.loglik, 0) : 0;
}

bool cmx_compare_parts(cmx_fitted fitted, double dispersion, cmx_comparison *comparison)
{
    cmx_grid alike = fitted.problem->fine;
    comparing c = {alike, fitted.model, .results = calloc(alike.n_parts, sizeof *c.results)};
    cmx_fit apart = {*fitted.mixture, .damping = 1e-3},
            pooled = {cmx_overall_mixture(&alike, fitted.mixture), .damping = 1e-3};
    double animals[CMX_MAX_COHORTS] = {0}, loglik = 0, inverse_sizes = 0;

    if (!c.results)
        return false;
    for (int j = 0; j < pooled.mixture.k; j++)
        animals[j] = pooled.mixture.cohorts[j].weight * alike.total;
    alike.n_parts = 0;
    c.grid.tilt_sd = free_tilts;
    cmx_finish(&alike, fitted.model, &pooled, 1e-4);
    cmx_finish(&c.grid, fitted.model, &apart, 1e-4);
    c.common = apart.mixture;
    cmx_parallel(c.grid.n_parts, compare_part, &c);
    comparison->means = (cmx_test){0, -c.common.k, dispersion};
    for (const part_result *r = c.results; r < c.results + c.grid.n_parts; r++) {
        loglik += r->loglik;
        inverse_sizes += 1 / r->animals;
        comparison->means.g2 += 2 * r->gain;
        comparison->means.df += r->freed;
    }
    comparison->shares = cmx_test_of_shares(2 * (loglik - pooled.height.loglik), c.grid.n_parts,
                                            inverse_sizes, animals, c.common.k);
    comparison->shares.correction *= dispersion;
    free(c.results);
    return true;
}
