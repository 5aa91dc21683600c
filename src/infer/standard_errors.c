#include "infer/standard_errors.h"

#include "base/matrix.h"
#include "base/vector.h"
#include "fit/climb.h"

#include <math.h>
#include <string.h>

/* Writes independent changes in θ of one standard error each, and returns how many; -1 if the
 * information is singular. */
static int error_directions(const cmx_objective *objective, const double *theta,
                            double directions[][CMX_MAX_PARAMETERS])
{
    cmx_derivatives derivatives;
    int free[CMX_MAX_PARAMETERS];
    double factor[CMX_MAX_PARAMETERS * CMX_MAX_PARAMETERS];

    if (!isfinite(objective->evaluate(objective->context, theta, &derivatives)))
        return -1;

    /* A direction with under 1e-7 of its complete information is flat but for rounding. */
    int n = cmx_free_parameters(objective, theta, &derivatives, free);

    if (!cmx_factor_information(objective, &derivatives, free, n, -1e-7, factor) ||
        !cmx_factor_information(objective, &derivatives, free, n, 0, factor))
        return -1;

    /* They are the columns of L'⁻¹. */
    for (int column = 0; column < n; column++) {
        double direction[CMX_MAX_PARAMETERS] = {0};

        direction[column] = 1;
        cmx_solve_upper(factor, n, direction);
        memset(directions[column], 0, (size_t)objective->n * sizeof(double));
        for (int i = 0; i < n; i++)
            directions[column][free[i]] = direction[i];
    }
    return n;
}

static void move(const double *theta, const double *direction, double step, int n, double *moved)
{
    for (int p = 0; p < n; p++)
        moved[p] = theta[p] + step * direction[p];
}

bool cmx_delta_errors(const cmx_objective *objective, const double *theta,
                      const cmx_derived *derived, double *errors)
{
    const double step = 1e-4;
    double directions[CMX_MAX_PARAMETERS][CMX_MAX_PARAMETERS];
    int n = error_directions(objective, theta, directions);

    memset(errors, 0, (size_t)derived->n * sizeof *errors);
    for (int column = 0; column < n; column++) {
        double values[2][CMX_MAX_TARGETS], moved[CMX_MAX_PARAMETERS];

        for (int side = 0; side < 2; side++) {
            move(theta, directions[column], side ? step : -step, objective->n, moved);
            derived->evaluate(derived->context, moved, values[side]);
        }
        for (int t = 0; t < derived->n; t++)
            errors[t] += cmx_square((values[1][t] - values[0][t]) / (2 * step));
    }
    for (int t = 0; t < derived->n; t++)
        errors[t] = sqrt(errors[t]);
    return n >= 0;
}

static void surface_around(cmx_surface *surface, const cmx_grid *grid, const cmx_model *model,
                           const cmx_mixture *mixture)
{
    cmx_surface_init(surface, grid, model, mixture);
    cmx_map_identify(&surface->map, surface->theta);
    cmx_map_hold_limited(&surface->map, mixture, surface->theta);
}

int cmx_error_mixtures(const cmx_grid *grid, const cmx_model *model, const cmx_mixture *mixture,
                       double step, cmx_mixture moved[CMX_MAX_PARAMETERS])
{
    double directions[CMX_MAX_PARAMETERS][CMX_MAX_PARAMETERS], theta[CMX_MAX_PARAMETERS];
    cmx_surface surface;

    surface_around(&surface, grid, model, mixture);
    int n = error_directions(&surface.objective, surface.theta, directions);

    for (int i = 0; i < n; i++) {
        move(surface.theta, directions[i], step, surface.map.n, theta);
        cmx_map_unpack(&surface.map, theta, &moved[i]);
    }
    return n;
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

cmx_scale cmx_target_scale(const cmx_targets *targets, const cmx_model *model, int t)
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

    surface_around(&surface, grid, model, mixture);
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
                                                 cmx_target_scale(targets, model, t), level)
                             : cmx_bare_estimate(values[t]);
    return found;
}
