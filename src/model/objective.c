#include "model/objective.h"

#include "base/vector.h"
#include "model/joint.h"

#include <math.h>

static const cmx_height forbidden = {-INFINITY, 0};

/* Known ages grow by about this share at least. */
static const double least_growth = 0.02;

/* A barrier that keeps the means of known ages in order. It is 0 unless two nearly meet. */
static double order_of_ages(const cmx_model *model, const cmx_mixture *mixture,
                            cmx_cohort_derivatives *sum)
{
    double total = 0;

    for (int j = 0, last = -1; model->ages && j < mixture->k; j++) {
        const cmx_cohort *own = &mixture->cohorts[j];
        int before = last;

        last = own->label ? j : last;
        if (!own->label || before < 0)
            continue;
        const double means[2] = {mixture->cohorts[before].mean, own->mean};
        const int at[2] = {3 * before + CMX_MEAN, 3 * j + CMX_MEAN};
        double x = log(means[1] / means[0]) / least_growth;

        if (!(x > 0) || own->label < mixture->cohorts[before].label)
            return -INFINITY;
        if (x >= 1)
            continue;
        const double slope[2] = {-1 / (least_growth * means[0]), 1 / (least_growth * means[1])};
        double first = 1 / x + x - 2, second = 1 - 1 / (x * x);

        total += log(x) - (x - 1) + cmx_square(x - 1) / 2;
        for (int a = 0; sum && a < 2; a++) {
            sum->gradient[at[a]] += first * slope[a];
            sum->stiffness[at[a]] -= second * slope[a] * slope[a];
            sum->hessian[at[a]][at[a]] -= first * slope[a] / means[a];
            for (int b = 0; b < 2; b++)
                sum->hessian[at[a]][at[b]] += second * slope[a] * slope[b];
        }
    }
    return total;
}

static double log_prior(const cmx_map *map, const double *theta, const cmx_mixture *mixture,
                        cmx_derivatives *sum)
{
    const cmx_prior *prior = map->model.prior;

    return prior ? prior->log_density(prior->context, map, theta, mixture, sum) : 0;
}

double cmx_log_prior(const cmx_map *map, const double *theta, const cmx_mixture *mixture)
{
    return log_prior(map, theta, mixture, NULL) + order_of_ages(&map->model, mixture, NULL);
}

cmx_height cmx_height_at(const cmx_grid *grid, const cmx_map *map, const double *theta,
                         cmx_mixture *mixture)
{
    if (!cmx_map_unpack(map, theta, mixture))
        return forbidden;

    cmx_height height = {.log_prior = cmx_log_prior(map, theta, mixture)};
    if (!isfinite(height.log_prior))
        return forbidden;
    height.loglik = cmx_joint_loglik(grid, mixture);
    return height;
}

cmx_height cmx_height_derivatives(const cmx_grid *grid, const cmx_map *map, const double *theta,
                                  cmx_derivatives *derivatives)
{
    cmx_mixture mixture;
    cmx_score score;

    if (!cmx_map_unpack(map, theta, &mixture))
        return forbidden;

    cmx_height height = {.loglik = cmx_joint_score(grid, &mixture, CMX_HESSIAN, &score)};
    if (isinf(height.loglik))
        return forbidden;
    height.log_prior = order_of_ages(&map->model, &mixture, &score.derivatives);
    cmx_derivatives_clear(derivatives, map->n);
    cmx_map_chain(map, theta, &mixture, &score.derivatives, derivatives);
    height.log_prior += log_prior(map, theta, &mixture, derivatives);
    return isfinite(height.log_prior) ? height : forbidden;
}
