#include "model/objective.h"

#include <math.h>

static const cmx_height forbidden = {-INFINITY, 0};

static double log_prior(const cmx_map *map, const double *theta, const cmx_mixture *mixture,
                        cmx_derivatives *sum)
{
    const cmx_prior *prior = map->model.prior;

    return prior ? prior->log_density(prior->context, map, theta, mixture, sum) : 0;
}

double cmx_log_prior(const cmx_map *map, const double *theta, const cmx_mixture *mixture)
{
    return log_prior(map, theta, mixture, NULL);
}

cmx_height cmx_height_at(const cmx_grid *grid, const cmx_map *map, const double *theta,
                         cmx_mixture *mixture)
{
    if (!cmx_map_unpack(map, theta, mixture))
        return forbidden;

    cmx_height height = {.log_prior = log_prior(map, theta, mixture, NULL)};
    if (!isfinite(height.log_prior))
        return forbidden;
    height.loglik = cmx_loglik(grid, mixture);
    return height;
}

cmx_height cmx_height_derivatives(const cmx_grid *grid, const cmx_map *map, const double *theta,
                                  cmx_derivatives *derivatives)
{
    cmx_mixture mixture;
    cmx_score score;

    if (!cmx_map_unpack(map, theta, &mixture))
        return forbidden;

    cmx_height height = {.loglik = cmx_loglik_score(grid, &mixture, CMX_HESSIAN, &score)};
    if (isinf(height.loglik))
        return forbidden;
    cmx_derivatives_clear(derivatives, map->n);
    cmx_map_chain(map, theta, &mixture, &score.derivatives, derivatives);
    height.log_prior = log_prior(map, theta, &mixture, derivatives);
    return isfinite(height.log_prior) ? height : forbidden;
}
