#include "analysis/conclude.h"

#include "infer/standard_errors.h"

#include <math.h>

void cmx_describe_mixture(cmx_analysis *a)
{
    cmx_interval span = {a->sample.classes->value,
                         a->sample.classes[a->sample.n_classes - 1].value};
    double values[CMX_MAX_TARGETS];
    cmx_density density;

    cmx_density_init(&density, &a->mixture);
    cmx_shares_caught(&density, &a->sample.gear, a->caught);
    cmx_targets_init(&a->targets, &a->model, &a->mixture, span);
    cmx_misassigned(&density, a->targets.cutoffs, a->targets.n_cutoffs, span, &a->sample.gear,
                    a->misassigned);
    if (a->settings->min_probability > 0)
        a->n_undecided =
            cmx_undecided_bands(&density, span, a->settings->min_probability, a->undecided);
    cmx_targets_evaluate(&a->targets, &a->mixture, values);
    for (int t = 0; t < a->targets.n; t++)
        a->estimates[t] = cmx_bare_estimate(values[t]);
}

cmx_bootstrap_options cmx_bootstrap_options_for(const cmx_analysis *a)
{
    const cmx_settings *s = a->settings;

    return (cmx_bootstrap_options){(size_t)s->bootstrap, a->selection.n_effective, s->level,
                                   s->plan.seed, s->progress};
}

static bool sample_posterior(cmx_analysis *a, cmx_fitted fitted)
{
    const cmx_settings *s = a->settings;
    cmx_sampling sampling = {fitted,   &a->targets,  a->dispersion,
                             s->level, s->plan.seed, s->progress};

    a->posterior = cmx_pool_alloc(&a->pool, 1, sizeof *a->posterior);
    if (!a->posterior)
        return cmx_check_memory(a, NULL);
    a->status = cmx_sample_posterior(&sampling, &s->sampler, &a->pool, a->posterior, &a->draws,
                                     &a->message);
    if (a->status != CMX_OK)
        a->outcome = CMX_REFUSED;
    return a->status == CMX_OK;
}

bool cmx_conclude(cmx_analysis *a, const cmx_problem *problem)
{
    const cmx_settings *settings = a->settings;
    cmx_fitted fitted = {problem, &a->model, &a->mixture};

    a->model.labels_may_cross = true;
    cmx_describe_mixture(a);
    if (settings->bootstrap > 0) {
        cmx_bootstrap_options options = cmx_bootstrap_options_for(a);

        a->pool.failed |= !cmx_bootstrap_fit(fitted, &a->targets, &options, &a->pool, a->estimates,
                                             &a->draws, &a->failed_resamples);
    } else if (!a->n_unknown &&
               !cmx_wald_estimates(&problem->fine, &a->model, &a->mixture, &a->targets,
                                   a->dispersion, settings->level, a->estimates)) {
        cmx_warn(a, "There are no standard errors: the data do not pin down every value of this "
                    "model. Try fewer cohorts, a simpler --spread, or --bootstrap 999.");
    }
    if (a->sample.known) {
        a->cross_validated = cmx_cross_validate(fitted);
        a->pool.failed |= isnan(a->cross_validated);
    }
    return cmx_check_memory(a, NULL) && (!settings->gibbs || sample_posterior(a, fitted));
}
