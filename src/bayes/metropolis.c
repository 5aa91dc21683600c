#include "bayes/metropolis.h"

#include "base/matrix.h"
#include "base/vector.h"
#include "fit/newton.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

/* Tails heavier than the posterior's keep an independence sampler from sticking (Tierney 1994). */
enum { T_DEGREES = 8 };

static bool is_mean(const cmx_map *map, int p)
{
    return p >= map->means_at &&
           p < (cmx_model_is_spaced(&map->model) ? map->means_at + 2 : map->spread_at);
}

void cmx_shape_from_information(cmx_shape *shape, const cmx_posterior_density *target,
                                const double *theta)
{
    const cmx_map *map = &target->map;
    int n = target->n_free;
    double information[CMX_MAX_PARAMETERS * CMX_MAX_PARAMETERS], damping = 1e-6;
    cmx_objective objective = {.n = map->n};
    cmx_derivatives derivatives;

    cmx_height_derivatives(target->grid, map, theta, &derivatives);
    while (
        !cmx_factor_information(&objective, &derivatives, target->free, n, damping, information) &&
        damping < 1e9)
        damping *= 4;
    cmx_invert(information, n, shape->factor);
    cmx_cholesky(shape->factor, n);
    for (int i = 0; i < n; i++)
        shape->centre[i] = theta[target->free[i]];
}

void cmx_scatter_add(cmx_scatter *scatter, const cmx_posterior_density *target,
                     const cmx_shape *shape, const double *theta)
{
    double offset[CMX_MAX_PARAMETERS];

    scatter->n++;
    for (int i = 0; i < target->n_free; i++) {
        offset[i] = theta[target->free[i]] - shape->centre[i];
        scatter->sum[i] += offset[i];
        for (int j = 0; j <= i; j++)
            scatter->products[i * target->n_free + j] += offset[i] * offset[j];
    }
}

void cmx_shape_learn(cmx_shape *shape, const cmx_posterior_density *target, cmx_scatter *scatter)
{
    int n = target->n_free;
    /* The old shape counts as this many draws, so that a short stretch cannot spoil it. */
    double inertia = 20.0 * n, total = scatter->n + inertia, *covariance = scatter->products;

    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++) {
            double old = 0;

            for (int m = 0; m <= j; m++)
                old += shape->factor[i * n + m] * shape->factor[j * n + m];
            covariance[i * n + j] = (covariance[i * n + j] + inertia * old) / total -
                                    scatter->sum[i] * scatter->sum[j] / (total * total);
        }
    if (cmx_cholesky(covariance, n)) {
        memcpy(shape->factor, covariance, (size_t)(n * n) * sizeof *covariance);
        for (int i = 0; i < n; i++)
            shape->centre[i] += scatter->sum[i] / total;
    }
    memset(scatter, 0, sizeof *scatter);
}

/* Adds a draw to θ; returns its squared length in the shape's own units. */
static double add_noise(const cmx_posterior_density *target, const cmx_shape *shape, double width,
                        const gsl_rng *rng, double *theta)
{
    int n = target->n_free;
    double noise[CMX_MAX_PARAMETERS], length = 0;

    for (int i = 0; i < n; i++) {
        noise[i] = gsl_ran_gaussian_ziggurat(rng, width);
        length += noise[i] * noise[i];
        for (int j = 0; j <= i; j++)
            theta[target->free[i]] += shape->factor[i * n + j] * noise[j];
    }
    return length;
}

void cmx_draw_near(const cmx_posterior_density *target, const cmx_shape *shape, const double *from,
                   double width, const gsl_rng *rng, cmx_point *point)
{
    memcpy(point->theta, from, (size_t)target->map.n * sizeof *from);
    add_noise(target, shape, width, rng, point->theta);
    cmx_point_evaluate(target, point);
}

static bool decide(const cmx_posterior_density *target, const cmx_point *proposed, double log_ratio,
                   const gsl_rng *rng, cmx_point *point)
{
    double log_odds = proposed->log_posterior - point->log_posterior + log_ratio;
    bool accepted = log_odds >= 0 || gsl_rng_uniform_pos(rng) < exp(cmx_max(log_odds, -100));

    if (accepted)
        cmx_point_copy(target, point, proposed);
    return accepted;
}

bool cmx_walk(const cmx_posterior_density *target, const cmx_shape *shape, const gsl_rng *rng,
              cmx_point *point)
{
    /* 2.38/√n suits a normal posterior (Roberts, Gelman and Gilks 1997); shorter steps serve
     * where it is narrow or curved. */
    double width = 2.38 / sqrt(target->n_free) * (0.2 + gsl_rng_uniform(rng));
    cmx_point proposed;

    cmx_draw_near(target, shape, point->theta, width, rng, &proposed);
    return decide(target, &proposed, 0, rng, point);
}

bool cmx_nudge(const cmx_posterior_density *target, const gsl_rng *rng, cmx_point *point)
{
    int p = target->free[gsl_rng_uniform_int(rng, (unsigned long)target->n_free)];
    double widest = is_mean(&target->map, p) ? target->span / 2 : 2;
    cmx_point proposed;

    memcpy(proposed.theta, point->theta, (size_t)target->map.n * sizeof *point->theta);
    proposed.theta[p] += gsl_ran_gaussian_ziggurat(rng, widest * exp(-4 * gsl_rng_uniform(rng)));
    cmx_point_evaluate(target, &proposed);
    return decide(target, &proposed, 0, rng, point);
}

bool cmx_jump(const cmx_posterior_density *target, const cmx_shape *shape, const gsl_rng *rng,
              cmx_point *point)
{
    int n = target->n_free;
    double offset[CMX_MAX_PARAMETERS], here = 0, product = 1;
    cmx_point proposed;

    memcpy(proposed.theta, point->theta, (size_t)target->map.n * sizeof *point->theta);
    for (int i = 0; i < n; i++) {
        offset[i] = point->theta[target->free[i]] - shape->centre[i];
        proposed.theta[target->free[i]] = shape->centre[i];
    }
    cmx_solve_lower(shape->factor, n, offset);
    for (int i = 0; i < n; i++)
        here += offset[i] * offset[i];

    /* -2 log of a product of uniforms is chi-squared, with two degrees for each. */
    for (int i = 0; i < T_DEGREES / 2; i++)
        product *= gsl_rng_uniform_pos(rng);
    double there =
        add_noise(target, shape, sqrt(T_DEGREES / (-2 * log(product))), rng, proposed.theta);
    cmx_point_evaluate(target, &proposed);
    return decide(target, &proposed,
                  (T_DEGREES + n) / 2.0 * log((T_DEGREES + there) / (T_DEGREES + here)), rng,
                  point);
}
