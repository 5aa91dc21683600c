#include "infer/standard_errors.h"

#include "base/matrix.h"
#include "base/vector.h"
#include "fit/climb.h"

#include <math.h>
#include <string.h>

bool cmx_delta_errors(const cmx_objective *objective, const double *theta,
                      const cmx_derived *derived, double *errors)
{
    cmx_derivatives derivatives;
    int free[CMX_MAX_PARAMETERS];
    double factor[CMX_MAX_PARAMETERS * CMX_MAX_PARAMETERS];
    if (!isfinite(objective->evaluate(objective->context, theta, &derivatives)))
        return false;

    /* A direction with under 1e-7 of its complete information is flat but for rounding. */
    int n = cmx_free_parameters(objective, theta, &derivatives, free);
    if (!cmx_factor_information(objective, &derivatives, free, n, -1e-7, factor) ||
        !cmx_factor_information(objective, &derivatives, free, n, 0, factor))
        return false;

    /* The columns of L'⁻¹ are independent directions of one standard error each. */
    memset(errors, 0, (size_t)derived->n * sizeof *errors);
    for (int column = 0; column < n; column++) {
        const double step = 1e-4;
        double direction[CMX_MAX_PARAMETERS] = {0}, values[2][CMX_MAX_TARGETS];

        direction[column] = 1;
        cmx_solve_upper(factor, n, direction);
        for (int side = 0; side < 2; side++) {
            double moved[CMX_MAX_PARAMETERS];

            memcpy(moved, theta, (size_t)objective->n * sizeof *moved);
            for (int i = 0; i < n; i++)
                moved[free[i]] += (side ? step : -step) * direction[i];
            derived->evaluate(derived->context, moved, values[side]);
        }
        for (int t = 0; t < derived->n; t++)
            errors[t] += cmx_square((values[1][t] - values[0][t]) / (2 * step));
    }
    for (int t = 0; t < derived->n; t++)
        errors[t] = sqrt(errors[t]);
    return true;
}

typedef struct {
    const cmx_map *map;
    const cmx_targets *targets;
} mapped_targets;

static void evaluate_targets(const void *context, const double *theta, double *values)
{
    const mapped_targets *mapped = context;
    cmx_mixture mixture;

    cmx_map_unpack(mapped->map, theta, &mixture);
    cmx_targets_evaluate(mapped->targets, &mixture, values);
}

static cmx_scale scale_of(const cmx_targets *targets, const cmx_model *model, int t)
{
    if (t < cmx_target_of(targets, CMX_MEANS, 0))
        return CMX_LOGIT;

    bool is_sd = t >= cmx_target_of(targets, CMX_SDS, 0) && t < cmx_target_of_cutoff(targets, 0);
    bool is_growth = t >= cmx_target_of_growth(targets);
    return is_sd || is_growth || cmx_model_needs_positive_means(model) ? CMX_LOG : CMX_LINEAR;
}

bool cmx_wald_estimates(const cmx_grid *grid, const cmx_model *model, const cmx_mixture *mixture,
                        const cmx_targets *targets, double dispersion, double level,
                        cmx_estimate *estimates)
{
    cmx_surface surface;
    double values[CMX_MAX_TARGETS], errors[CMX_MAX_TARGETS];

    cmx_surface_init(&surface, grid, model, mixture);
    cmx_map_identify(&surface.map, surface.theta);
    cmx_map_hold_limited(&surface.map, mixture, surface.theta);
    cmx_derived derived = {targets->n, evaluate_targets, &(mapped_targets){&surface.map, targets}};
    bool found = cmx_delta_errors(&surface.objective, surface.theta, &derived, errors);

    /* A value that stopped at a limit is not known exactly, as a fixed one is. */
    for (int j = 0; found && j < model->k; j++) {
        double *of_mean = &errors[cmx_target_of(targets, CMX_MEANS, j)];

        if (cmx_sd_at_limit(model, mixture, j))
            errors[cmx_target_of(targets, CMX_SDS, j)] = NAN;
        if (*of_mean == 0 && !cmx_model_holds(model, CMX_MEANS, j) && !cmx_model_is_spaced(model))
            *of_mean = NAN;
    }
    cmx_targets_evaluate(targets, mixture, values);
    for (int t = 0; t < targets->n; t++)
        estimates[t] = found ? cmx_wald_estimate(values[t], errors[t] * sqrt(dispersion),
                                                 scale_of(targets, model, t), level)
                             : cmx_bare_estimate(values[t]);
    return found;
}
