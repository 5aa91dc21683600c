#include "infer/part_errors.h"

#include <math.h>

#include "base/matrix.h"
#include "base/vector.h"
#include "infer/rivals.h"
#include "infer/standard_errors.h"
#include "model/joint.h"

/* Tilts this wide move a share by a fraction of an animal, and keep it above zero. */
static const double own_tilts = 3;

/* In standard errors. */
static const double step = 0.5;

static void follow_draws(cmx_common_fit *common, const cmx_draws *draws)
{
    const cmx_mixture *fit = common->fit;

    common->n = cmx_min_int((int)draws->n, CMX_MAX_PARAMETERS);
    common->weight = 1.0 / common->n;
    for (int i = 0; i < common->n; i++) {
        const cmx_mixture *draw = &draws->mixtures[(size_t)i * draws->n / (size_t)common->n];

        common->others[i] = *fit;
        for (int j = 0; j < fit->k; j++) {
            const cmx_cohort *same = &draw->cohorts[draw->k == fit->k && !fit->cohorts[j].label
                                                        ? j
                                                        : cmx_counterpart(&fit->cohorts[j], draw)];

            common->others[i].cohorts[j].mean = same->mean;
            common->others[i].cohorts[j].sd = same->sd;
        }
    }
}

/* The mean factor by which the variances of the means and SDs exceed those of the others. */
static double widening(const cmx_common_fit *common, const cmx_targets *targets,
                       const cmx_estimate *estimates)
{
    double sum = 0, n = 0;

    for (cmx_quantity q = CMX_MEANS; q < CMX_N_QUANTITIES; q++)
        for (int j = 0; j < targets->k; j++) {
            double variance = 0, se = estimates[cmx_target_of(targets, q, j)].se;

            for (int i = 0; i < common->n; i++)
                variance +=
                    common->weight * cmx_square(cmx_cohort_value(&common->others[i].cohorts[j], q) -
                                                cmx_cohort_value(&common->fit->cohorts[j], q));
            sum += variance > 0 && se > 0 ? se * se / variance : 0;
            n += variance > 0 && se > 0;
        }
    return n > 0 ? cmx_max(sum / n, 1) : 1;
}

bool cmx_common_fit_init(cmx_common_fit *common, cmx_fitted fitted, const cmx_draws *draws,
                         const cmx_targets *targets, const cmx_estimate *estimates, cmx_pool *pool)
{
    *common =
        (cmx_common_fit){fitted.problem->fine, fitted.mixture,
                         cmx_pool_alloc(pool, CMX_MAX_PARAMETERS, sizeof(cmx_mixture)), .n = 0};
    if (!common->others)
        return false;
    if (draws->n > 0) {
        follow_draws(common, draws);
    } else {
        common->n =
            cmx_error_mixtures(&common->grid, fitted.model, fitted.mixture, step, common->others);
        common->weight = 1 / (step * step);
    }
    common->weight *= widening(common, targets, estimates);
    common->grid.tilt_sd = own_tilts;
    return true;
}

cmx_mixture cmx_part_mixture(const cmx_common_fit *common, size_t part)
{
    cmx_tilted own;

    cmx_tilt(&common->grid, part, common->fit, &own);
    return own.mixture;
}

static void add_departures(const cmx_targets *targets, const double *values,
                           const cmx_mixture *other, double weight, double *variances)
{
    double moved[CMX_MAX_TARGETS];

    cmx_targets_evaluate(targets, other, moved);
    for (int t = 0; t < targets->n; t++)
        variances[t] += isnan(moved[t]) ? 0 : weight * cmx_square(moved[t] - values[t]);
}

void cmx_part_variances(const cmx_common_fit *common, size_t part, const cmx_targets *targets,
                        double *own, double *shared)
{
    const double small = 1e-4;
    double values[CMX_MAX_TARGETS];
    int k = common->fit->k;
    cmx_tilted tilted;

    cmx_tilt(&common->grid, part, common->fit, &tilted);
    cmx_targets_evaluate(targets, &tilted.mixture, values);
    for (int t = 0; t < targets->n; t++) {
        own[t] = 0;
        shared[t] = common->n < 0 ? NAN : 0;
    }
    for (int column = 0; column < k; column++) {
        double direction[CMX_MAX_COHORTS] = {0};
        cmx_mixture moved = tilted.mixture;

        direction[column] = small;
        cmx_solve_upper(tilted.factor, k, direction);
        for (int j = 0; j < k; j++)
            direction[j] += log(moved.cohorts[j].weight);
        cmx_softmax(direction, k);
        for (int j = 0; j < k; j++)
            moved.cohorts[j].weight = direction[j];
        add_departures(targets, values, &moved, 1 / (small * small), own);
    }
    for (int i = 0; i < common->n; i++) {
        cmx_tilt(&common->grid, part, &common->others[i], &tilted);
        if (isfinite(tilted.loglik))
            add_departures(targets, values, &tilted.mixture, common->weight, shared);
    }
}
