#include "fit/climb.h"

#include "base/vector.h"
#include "model/joint.h"

#include <math.h>
#include <string.h>

static double evaluate(void *context, const double *theta, cmx_derivatives *derivatives)
{
    const cmx_surface *surface = context;

    return cmx_total(cmx_height_derivatives(surface->grid, &surface->map, theta, derivatives));
}

static void attach(cmx_surface *surface, const cmx_grid *grid)
{
    surface->grid = grid;
    surface->objective =
        (cmx_objective){surface->map.n, surface->map.lower, surface->map.upper, evaluate, surface};
}

void cmx_surface_init(cmx_surface *surface, const cmx_grid *grid, const cmx_model *model,
                      const cmx_mixture *at)
{
    cmx_map_pack(&surface->map, model, at, surface->theta);
    attach(surface, grid);
}

void cmx_surface_of_map(cmx_surface *surface, const cmx_grid *grid, const cmx_map *map,
                        const double *theta)
{
    surface->map = *map;
    memcpy(surface->theta, theta, (size_t)map->n * sizeof *theta);
    attach(surface, grid);
}

/* Replaces a mixture by the nearest one in the model, and gives its log prior. */
static bool project(const cmx_model *model, cmx_mixture *mixture, double *log_prior)
{
    cmx_map map;
    double theta[CMX_MAX_PARAMETERS];

    if (!cmx_model_is_ordered(model))
        cmx_mixture_sort(mixture);
    cmx_map_pack(&map, model, mixture, theta);
    if (!cmx_map_unpack(&map, theta, mixture))
        return false;
    *log_prior = cmx_log_prior(&map, theta, mixture);
    return true;
}

/* The M-step for free cohorts (Dempster, Laird and Rubin 1977). Projecting its result is the exact
 * M-step for normal cohorts with equal or unequal SDs, and close to it for the other models. */
static void refit_cohorts(const cmx_score *score, cmx_mixture *mixture)
{
    double total = 0;

    for (int j = 0; j < mixture->k; j++)
        total += cmx_max(score->expected[j].count, 0);
    for (int j = 0; j < mixture->k; j++) {
        const cmx_score_sums *e = &score->expected[j];
        const cmx_component *c = &score->density.components[j];
        cmx_cohort *cohort = &mixture->cohorts[j];

        cohort->weight = cmx_max(e->count / total, 1e-10);
        if (cohort->weight > 1e-9)
            mixture->family->refit(c, *e, &cohort->mean, &cohort->sd);
    }
}

cmx_fit cmx_em(const cmx_grid *grid, const cmx_model *model, const cmx_mixture *start, int steps)
{
    cmx_fit fit = {.mixture = *start, .height = {-INFINITY, 0}, .damping = 0.05};
    cmx_mixture next = *start;
    cmx_height height;

    for (int step = 0; project(model, &next, &height.log_prior); step++) {
        cmx_score score;

        height.loglik =
            cmx_joint_score(grid, &next, step < steps ? CMX_GRADIENT : CMX_VALUE, &score);
        if (!(cmx_total(height) > cmx_total(fit.height)))
            break;

        fit.mixture = next;
        fit.height = height;
        if (step == steps)
            break;
        refit_cohorts(&score, &next);
    }
    return fit;
}

void cmx_newton(const cmx_grid *grid, const cmx_model *model, cmx_fit *fit, cmx_effort effort)
{
    cmx_surface surface;

    cmx_surface_init(&surface, grid, model, &fit->mixture);
    cmx_ascent ascent = cmx_maximise(&surface.objective, surface.theta, fit->damping, effort);
    cmx_map_unpack(&surface.map, surface.theta, &fit->mixture);
    fit->height.log_prior =
        isfinite(ascent.value) ? cmx_log_prior(&surface.map, surface.theta, &fit->mixture) : 0;
    fit->height.loglik = ascent.value - fit->height.log_prior;
    cmx_mixture_sort(&fit->mixture);
    fit->damping = ascent.damping;
    fit->converged = ascent.converged;
}

void cmx_finish(const cmx_grid *grid, const cmx_model *model, cmx_fit *fit, double tolerance)
{
    const cmx_effort effort = {100, tolerance};

    cmx_newton(grid, model, fit, effort);
    for (int round = 0; round < 2 && !fit->converged && isfinite(fit->height.loglik); round++) {
        *fit = cmx_em(grid, model, &fit->mixture, 5);
        cmx_newton(grid, model, fit, effort);
    }
}
