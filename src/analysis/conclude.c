#include "analysis/conclude.h"

#include "infer/hauls.h"
#include "infer/rivals.h"
#include "infer/standard_errors.h"

#include <math.h>
#include <string.h>

void cmx_describe_mixture(const cmx_settings *settings, const cmx_sample *sample,
                          const cmx_choice *choice, cmx_findings *findings)
{
    cmx_interval span = {sample->classes->value, sample->classes[sample->n_classes - 1].value};
    double values[CMX_MAX_TARGETS];
    cmx_density density;

    cmx_density_init(&density, &choice->mixture);
    cmx_shares_caught(&density, &sample->gear, findings->caught);
    cmx_targets_init(&findings->targets, &choice->model, &choice->mixture, span);
    if (settings->has_groups && settings->groups == CMX_INSTARS)
        cmx_targets_add_ratio(&findings->targets);
    cmx_misassigned(&density, findings->targets.cutoffs, findings->targets.n_cutoffs, span,
                    &sample->gear, findings->misassigned);
    if (settings->min_probability > 0)
        findings->n_undecided =
            cmx_undecided_bands(&density, span, settings->min_probability, findings->undecided);
    cmx_targets_evaluate(&findings->targets, &choice->mixture, values);
    for (int t = 0; t < findings->targets.n; t++)
        findings->estimates[t] = cmx_bare_estimate(values[t]);
}

void cmx_rate_cohorts(const cmx_choice *choice, cmx_findings *findings)
{
    cmx_evidence evidence = {&choice->mixture, &findings->targets, findings->estimates,
                             findings->misassigned,
                             cmx_goodness_p(&choice->goodness, choice->dispersion)};

    for (int j = 0; j < choice->mixture.k; j++)
        findings->reliability[j] = cmx_reliability_of(&evidence, j);
}

cmx_bootstrap_options cmx_bootstrap_options_for(const cmx_settings *settings,
                                                const cmx_choice *choice)
{
    return (cmx_bootstrap_options){(size_t)settings->bootstrap, choice->selection.n_effective,
                                   settings->level, settings->plan.seed, settings->progress};
}

static bool sample_posterior(const cmx_settings *settings, cmx_fitted fitted, double dispersion,
                             cmx_log *log, cmx_findings *findings)
{
    cmx_sampling sampling = {fitted,          &findings->targets,  dispersion,
                             settings->level, settings->plan.seed, settings->progress};

    findings->posterior = cmx_pool_alloc(&log->pool, 1, sizeof *findings->posterior);
    if (!findings->posterior)
        return cmx_check_memory(log, NULL);
    log->status = cmx_sample_posterior(&sampling, &settings->sampler, &log->pool,
                                       findings->posterior, &findings->draws, &log->message);
    if (log->status != CMX_OK)
        log->outcome = CMX_REFUSED;
    return log->status == CMX_OK;
}

/* Replaces the errors for independent animals, and writes how much each grows. */
static bool resample_hauls(const cmx_settings *settings, const cmx_hauled *sample,
                           const cmx_choice *choice, cmx_findings *findings, double *inflation)
{
    cmx_estimate all[CMX_MAX_TARGETS + CMX_MAX_COHORTS];
    int n = findings->targets.n;

    memcpy(all, findings->estimates, (size_t)n * sizeof *all);
    for (int j = 0; j < choice->mixture.k; j++)
        all[n + j] = cmx_bare_estimate(findings->caught[j] * choice->selection.n_fitted);
    if (settings->bootstrap > 0
            ? !cmx_bootstrap_hauls(sample, cmx_bootstrap_options_for(settings, choice), all,
                                   &findings->draws, &findings->failed_resamples)
            : !cmx_jackknife_hauls(sample, settings->level, all))
        return false;
    for (int t = 0; t < n; t++) {
        inflation[t] = fmax(all[t].se / findings->estimates[t].se, 1);
        findings->estimates[t] = all[t];
    }
    memcpy(findings->numbers, all + n, (size_t)choice->mixture.k * sizeof *all);
    findings->has_numbers = true;
    return true;
}

static bool find_errors(const cmx_settings *settings, const cmx_prepared *p,
                        const cmx_choice *choice, cmx_fitted fitted, cmx_log *log,
                        cmx_findings *findings, double *inflation)
{
    cmx_bootstrap_options options = cmx_bootstrap_options_for(settings, choice);
    bool has_hauls = p->hauls.n_parts > 1, done = true;
    size_t room = options.resamples < CMX_MOST_DRAWS_KEPT ? options.resamples : CMX_MOST_DRAWS_KEPT;
    cmx_draws *draws = &findings->draws;

    if (room > 0 &&
        !(*draws = (cmx_draws){cmx_pool_alloc(&log->pool, room, sizeof(cmx_mixture)), room})
             .mixtures)
        return false;
    if ((room == 0 || has_hauls) && !p->n_unknown &&
        !cmx_wald_estimates(&fitted.problem->fine, fitted.model, fitted.mixture, &findings->targets,
                            has_hauls ? 1 : choice->dispersion, settings->level,
                            findings->estimates) &&
        !settings->has_groups && room == 0)
        cmx_warn(log, "no_errors",
                 "There are no standard errors: the data do not pin down every value of this "
                 "model. Try fewer cohorts, a simpler --spread, or --bootstrap 999.");
    if (has_hauls)
        done = resample_hauls(settings, &(cmx_hauled){fitted, &findings->targets, &p->hauls},
                              choice, findings, inflation);
    else if (room > 0)
        done = cmx_bootstrap_fit(fitted, &findings->targets, &options, findings->estimates, draws,
                                 &findings->failed_resamples);
    draws->n = 0;
    for (size_t i = 0; i < room; i++)
        if (draws->mixtures[i].k > 0)
            draws->mixtures[draws->n++] = draws->mixtures[i];
    return done;
}

bool cmx_conclude(const cmx_settings *settings, const cmx_prepared *p, const cmx_plan *plan,
                  const cmx_choice *choice, const cmx_workspace *workspace, cmx_log *log,
                  cmx_findings *findings)
{
    const cmx_problem *problem = &workspace->problem;
    cmx_fitted fitted = {problem, &choice->model, &choice->mixture};

    double inflation[CMX_MAX_TARGETS];

    cmx_describe_mixture(settings, &p->sample, choice, findings);
    log->pool.failed |= !find_errors(settings, p, choice, fitted, log, findings, inflation);
    if (!cmx_check_memory(log, NULL))
        return false;
    cmx_allow_for_rivals(&(cmx_rivalry){problem, plan, &workspace->search, choice->dispersion,
                                        settings->level, findings->has_numbers ? inflation : NULL},
                         &findings->targets, findings->estimates);
    cmx_rate_cohorts(choice, findings);
    if (settings->test_count > 0)
        findings->n_count_tests = cmx_test_counts(
            &(cmx_count_testing){problem, &choice->model, choice->dispersion, 1 - settings->level,
                                 (size_t)settings->test_count, plan->seed, settings->progress},
            findings->count_tests);
    log->pool.failed |= findings->n_count_tests < 0;
    return cmx_check_memory(log, NULL);
}

bool cmx_validate_and_sample(const cmx_settings *settings, cmx_fitted fitted, double dispersion,
                             cmx_log *log, cmx_findings *findings)
{
    if (fitted.problem->sample.known && fitted.problem->sample.n_groups > 1) {
        findings->confusion = cmx_pool_alloc(&log->pool, 1, sizeof *findings->confusion);
        log->pool.failed |=
            !findings->confusion || !cmx_cross_validate(fitted, findings->confusion);
    }
    return cmx_check_memory(log, NULL) &&
           (!settings->gibbs || sample_posterior(settings, fitted, dispersion, log, findings));
}
