#include "infer/profile.h"

#include "fit/climb.h"

#include <math.h>

static cmx_model with_two_fixed(const cmx_model *model, const cmx_value_name names[2],
                                const double values[2], cmx_fixed *fixed)
{
    cmx_model held = *model;

    *fixed = model->fixed ? *model->fixed : (cmx_fixed){0};
    for (int i = 0; i < 2; i++) {
        fixed->held[names[i].quantity][names[i].cohort] = true;
        fixed->value[names[i].quantity][names[i].cohort] = values[i];
    }
    held.fixed = fixed;
    return held;
}

bool cmx_can_profile(const cmx_model *model, const cmx_value_name names[2])
{
    cmx_fixed fixed;
    cmx_model held = with_two_fixed(model, names, (double[]){1e-6, 1e-6}, &fixed);

    return cmx_model_df(&held) >= 0 && cmx_model_df(&held) == cmx_model_df(model) - 2;
}

/* Leaves the best mixture in `found`, with every cohort still in its place. */
static double maximise_rest(cmx_fitted fitted, const cmx_value_name names[2],
                            const double values[2], int steps, cmx_mixture *found)
{
    cmx_fixed fixed;
    cmx_model held = with_two_fixed(fitted.model, names, values, &fixed);
    cmx_surface surface;
    if (cmx_model_df(&held) < 0)
        return -INFINITY;

    *found = *fitted.mixture;
    for (int i = 0; i < 2; i++)
        if (names[i].quantity == CMX_MEANS)
            found->cohorts[names[i].cohort].mean = values[i];
    cmx_surface_init(&surface, &fitted.problem->coarse, &held, found);
    surface.map.ordered = false;
    for (int p = surface.map.means_at; p < surface.map.spread_at; p++)
        cmx_map_hold(&surface.map, p, surface.theta[p]);

    double loglik =
        cmx_maximise(&surface.objective, surface.theta, 0.1, (cmx_effort){steps, 1e-3}).value;
    cmx_map_unpack(&surface.map, surface.theta, found);
    return loglik;
}

double cmx_profile(cmx_fitted fitted, const cmx_value_name names[2], const double values[2])
{
    cmx_mixture unused;

    return maximise_rest(fitted, names, values, 50, &unused);
}

int cmx_climb_path(cmx_fitted fitted, const cmx_value_name names[2],
                   double path[CMX_LONGEST_PATH][2])
{
    cmx_mixture mixture;
    cmx_surface surface;
    cmx_ascent ascent = {.damping = 1};
    int n = 1;
    if (!isfinite(maximise_rest(fitted, names, path[0], 50, &mixture)))
        return 0;

    cmx_surface_init(&surface, &fitted.problem->coarse, fitted.model, &mixture);
    for (int p = surface.map.means_at;
         !cmx_model_is_spaced(fitted.model) && p < surface.map.spread_at; p++) {
        int j = p - surface.map.means_at;

        if (names[0].cohort != j && names[1].cohort != j)
            cmx_map_hold(&surface.map, p, surface.theta[p]);
    }
    for (; n < CMX_LONGEST_PATH && !ascent.converged; n++) {
        ascent =
            cmx_maximise(&surface.objective, surface.theta, ascent.damping, (cmx_effort){1, 1e-4});
        cmx_map_unpack(&surface.map, surface.theta, &mixture);
        for (int i = 0; i < 2; i++)
            path[n][i] = cmx_cohort_value(&mixture.cohorts[names[i].cohort], names[i].quantity);
    }
    return n;
}
