#include "analysis/conclude.h"

#include "infer/standard_errors.h"

#include <math.h>

void cmx_describe_mixture(const cmx_settings *settings, const cmx_sample *sample,
                          const cmx_choice *choice, cmx_findings *found)
{
    cmx_interval span = {sample->classes->value, sample->classes[sample->n_classes - 1].value};
    double values[CMX_MAX_TARGETS];
    cmx_density density;

    found->cross_validated = NAN;
    cmx_density_init(&density, &choice->mixture);
    cmx_shares_caught(&density, &sample->gear, found->caught);
    cmx_targets_init(&found->targets, &choice->model, &choice->mixture, span);
    cmx_misassigned(&density, found->targets.cutoffs, found->targets.n_cutoffs, span, &sample->gear,
                    found->misassigned);
    if (settings->min_probability > 0)
        found->n_undecided =
            cmx_undecided_bands(&density, span, settings->min_probability, found->undecided);
    cmx_targets_evaluate(&found->targets, &choice->mixture, values);
    for (int t = 0; t < found->targets.n; t++)
        found->estimates[t] = cmx_bare_estimate(values[t]);
}

cmx_bootstrap_options cmx_bootstrap_options_for(const cmx_settings *settings,
                                                const cmx_choice *choice)
{
    return (cmx_bootstrap_options){(size_t)settings->bootstrap, choice->selection.n_effective,
                                   settings->level, settings->plan.seed, settings->progress};
}

static bool sample_posterior(const cmx_settings *settings, cmx_fitted fitted, double dispersion,
                             cmx_log *log, cmx_findings *found)
{
    cmx_sampling sampling = {fitted,          &found->targets,     dispersion,
                             settings->level, settings->plan.seed, settings->progress};

    found->posterior = cmx_pool_alloc(&log->pool, 1, sizeof *found->posterior);
    if (!found->posterior)
        return cmx_check_memory(log, NULL);
    log->status = cmx_sample_posterior(&sampling, &settings->sampler, &log->pool, found->posterior,
                                       &found->draws, &log->message);
    if (log->status != CMX_OK)
        log->outcome = CMX_REFUSED;
    return log->status == CMX_OK;
}

bool cmx_conclude(const cmx_settings *settings, const cmx_prepared *p, const cmx_choice *choice,
                  const cmx_workspace *workspace, cmx_log *log, cmx_findings *found)
{
    const cmx_problem *problem = &workspace->problem;
    cmx_fitted fitted = {problem, &choice->model, &choice->mixture};

    cmx_describe_mixture(settings, &p->sample, choice, found);
    if (settings->bootstrap > 0) {
        cmx_bootstrap_options options = cmx_bootstrap_options_for(settings, choice);

        log->pool.failed |=
            !cmx_bootstrap_fit(fitted, &found->targets, &options, &log->pool, found->estimates,
                               &found->draws, &found->failed_resamples);
    } else if (!p->n_unknown &&
               !cmx_wald_estimates(&problem->fine, &choice->model, &choice->mixture,
                                   &found->targets, choice->dispersion, settings->level,
                                   found->estimates)) {
        cmx_warn(log, "There are no standard errors: the data do not pin down every value of this "
                      "model. Try fewer cohorts, a simpler --spread, or --bootstrap 999.");
    }
    if (p->sample.known) {
        found->cross_validated = cmx_cross_validate(fitted);
        log->pool.failed |= isnan(found->cross_validated);
    }
    return cmx_check_memory(log, NULL) &&
           (!settings->gibbs || sample_posterior(settings, fitted, choice->dispersion, log, found));
}
