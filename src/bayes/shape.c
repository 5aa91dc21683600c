#include "bayes/shape.h"

#include "base/matrix.h"
#include "model/newton.h"

#include <string.h>

void cmx_shape_from(cmx_shape *shape, const cmx_posterior_density *target, const double *theta,
                    const cmx_derivatives *derivatives)
{
    int n = target->n_free;
    double information[CMX_MAX_PARAMETERS * CMX_MAX_PARAMETERS], damping = 1e-6;
    cmx_objective objective = {.n = target->map.n};

    while (
        !cmx_factor_information(&objective, derivatives, target->free, n, damping, information) &&
        damping < 1e9)
        damping *= 4;
    cmx_invert(information, n, shape->factor);
    cmx_cholesky(shape->factor, n);
    shape->log_volume = cmx_log_diagonal(shape->factor, n);
    for (int i = 0; i < n; i++)
        shape->centre[i] = theta[target->free[i]];
}

void cmx_shape_from_information(cmx_shape *shape, const cmx_posterior_density *target,
                                const double *theta)
{
    cmx_derivatives derivatives;

    cmx_height_derivatives(target->grid, &target->map, theta, &derivatives);
    cmx_shape_from(shape, target, theta, &derivatives);
}

double cmx_remoteness(const cmx_shape *shape, const cmx_posterior_density *target,
                      const double *theta)
{
    int n = target->n_free;
    double offset[CMX_MAX_PARAMETERS];

    for (int i = 0; i < n; i++)
        offset[i] = theta[target->free[i]] - shape->centre[i];
    cmx_solve_lower(shape->factor, n, offset);
    return cmx_dot(offset, offset, n);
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
        shape->log_volume = cmx_log_diagonal(shape->factor, n);
        for (int i = 0; i < n; i++)
            shape->centre[i] += scatter->sum[i] / total;
    }
    memset(scatter, 0, sizeof *scatter);
}
