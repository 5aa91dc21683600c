#include "bayes/conjugate.h"

#include "base/vector.h"

#include <math.h>

static bool fill(double *values, int *n, int k, double usual)
{
    if (*n > 1)
        return *n == k;
    for (int j = *n; j < k; j++)
        values[j] = *n ? values[0] : usual;
    *n = k;
    return true;
}

/* The means' prior follows Richardson and Green (1997). The precisions' is worth two animals of
 * the narrowest cohort, which keeps an SD from collapsing and hardly moves a wide one. */
bool cmx_conjugate_complete(cmx_conjugate *prior, const cmx_mixture *fit, cmx_interval span)
{
    double narrowest = INFINITY;

    for (int j = 0; j < fit->k; j++)
        narrowest = cmx_min(narrowest, fit->cohorts[j].sd);
    if (prior->mean_sd == 0)
        prior->mean_sd = span.upper - span.lower;
    if (prior->shape == 0) {
        prior->shape = 1;
        prior->rate = narrowest * narrowest;
    }
    return fill(prior->weights, &prior->n_weights, fit->k, 1) &&
           fill(prior->means, &prior->n_means, fit->k, (span.lower + span.upper) / 2);
}

/* Adds the derivatives of a term in θ[p], or in the sum θ[p] + θ[q] if q is another parameter. */
static void add_derivatives(const cmx_map *map, int p, int q, double first, double second,
                            cmx_derivatives *sum)
{
    const int at[2] = {p, q}, n = p == q ? 1 : 2;

    for (int a = 0; sum && a < n; a++) {
        sum->gradient[at[a]] += first;
        sum->stiffness[at[a]] -= second;
        for (int b = 0; b < n; b++)
            sum->hessian[at[a] * map->n + at[b]] += second;
    }
}

static double of_weights(const cmx_conjugate *prior, const cmx_map *map, const double *theta,
                         const cmx_cohort *cohorts, cmx_derivatives *sum)
{
    const cmx_model *model = &map->model;
    double density = 0, concentration = 0, log_scale = 0, free_weight = 1 - map->fixed_weight;

    for (int j = 0; j < model->k; j++)
        if (!cmx_model_holds(model, CMX_WEIGHTS, j)) {
            density += prior->weights[j] * theta[j];
            concentration += prior->weights[j];
            if (cmx_map_holds(map, j))
                log_scale = log(cohorts[j].weight) - theta[j];
        }
    for (int j = 0; sum && j < model->k; j++) {
        double pull = concentration * cohorts[j].weight / free_weight;

        add_derivatives(map, j, j, prior->weights[j] - pull, -pull, sum);
        for (int other = 0; other < model->k; other++)
            sum->hessian[j * map->n + other] += pull * cohorts[other].weight / free_weight;
    }
    return density + concentration * log_scale;
}

static double of_means(const cmx_conjugate *prior, const cmx_map *map, const double *theta,
                       cmx_derivatives *sum)
{
    bool spaced = cmx_model_is_spaced(&map->model);
    double density = 0, precision = 1 / cmx_square(prior->mean_sd);

    for (int p = map->means_at, i = 0; p < map->spread_at; p++, i++) {
        if (spaced && i == 2)
            continue;
        double offset = theta[p] - prior->means[!spaced ? i
                                                : i < 2 ? map->anchor[i]
                                                        : map->model.k - 1];

        density -= precision * offset * offset / 2;
        add_derivatives(map, p, p, -precision * offset, -precision, sum);
    }
    if (spaced) {
        /* The ratio of successive increments, exp(-K), is uniform. */
        int growth = map->means_at + 2;
        density -= theta[growth];
        add_derivatives(map, growth, growth, -1, 0, sum);
    }
    return density;
}

static double of_sds(const cmx_conjugate *prior, const cmx_map *map, const double *theta,
                     const cmx_cohort *cohorts, cmx_derivatives *sum)
{
    bool unequal = map->model.spread == CMX_UNEQUAL;
    double density = 0;

    for (int j = 0; j < map->model.k; j++) {
        if (!unequal && j != map->reference)
            continue;

        int base = map->spread_at, own = unequal ? base + 1 + j : base;
        double log_sd = unequal ? theta[base] + theta[own] : theta[base];
        double scaled = prior->rate / cmx_square(cohorts[j].sd);
        density -= 2 * prior->shape * log_sd + scaled;
        add_derivatives(map, base, own, 2 * (scaled - prior->shape), -4 * scaled, sum);
    }
    return density;
}

/* Each term includes the Jacobian of θ, which is in logs of weights and of SDs. */
static double log_density(const void *context, const cmx_map *map, const double *theta,
                          const cmx_mixture *mixture, cmx_derivatives *sum)
{
    return of_weights(context, map, theta, mixture->cohorts, sum) +
           of_means(context, map, theta, sum) + of_sds(context, map, theta, mixture->cohorts, sum);
}

cmx_prior cmx_conjugate_prior(const cmx_conjugate *prior)
{
    return (cmx_prior){log_density, prior};
}
