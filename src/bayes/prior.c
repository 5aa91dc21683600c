#include "bayes/prior.h"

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
bool cmx_prior_complete(cmx_prior *prior, const cmx_mixture *fit, cmx_interval span)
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

static double log_prior_of_means(const cmx_prior *prior, const cmx_map *map, const double *theta)
{
    bool spaced = cmx_model_is_spaced(&map->model);
    double sum = 0;

    for (int i = 0; i < (spaced ? 2 : map->model.k); i++)
        sum -= cmx_square((theta[map->means_at + i] - prior->means[spaced ? map->anchor[i] : i]) /
                          prior->mean_sd) /
               2;
    /* The ratio of successive increments, exp(-K), is uniform. */
    return spaced ? sum - theta[map->means_at + 2] : sum;
}

/* Each term includes the Jacobian of θ, which is in logs of weights and of SDs. */
double cmx_log_prior(const cmx_prior *prior, const cmx_map *map, const double *theta,
                     const cmx_mixture *mixture)
{
    const cmx_model *model = &map->model;
    bool unequal = model->spread == CMX_UNEQUAL;
    double sum = log_prior_of_means(prior, map, theta), concentration = 0, log_scale = 0;

    for (int j = 0; j < model->k; j++) {
        if (!cmx_model_holds(model, CMX_WEIGHTS, j)) {
            sum += prior->weights[j] * theta[j];
            concentration += prior->weights[j];
            if (cmx_map_holds(map, j))
                log_scale = log(mixture->cohorts[j].weight);
        }
        if (unequal || j == map->reference)
            sum -= 2 * prior->shape *
                       (theta[map->spread_at] + (unequal ? theta[map->spread_at + 1 + j] : 0)) +
                   prior->rate / cmx_square(mixture->cohorts[j].sd);
    }
    return sum + concentration * log_scale;
}
