#include "report/fit_json.h"

#include "analysis/advice.h"
#include "analysis/tracking.h"
#include "report/counts_json.h"
#include "report/json.h"
#include "report/known_json.h"

#include <math.h>

/* For what depends on a sample size that may be unknown. */
static double if_n_known(const cmx_analysis *a, double value)
{
    return a->prepared.n_unknown ? NAN : value;
}

static json_t *candidate_json(const cmx_analysis *a, const cmx_candidate *c)
{
    json_t *object = json_object();

    cmx_put_text(&object, "family", c->family->name);
    cmx_put_text(&object, "spread", cmx_spread_names[c->spread]);
    cmx_put_number(&object, "k", c->k);
    cmx_put_number(&object, "loglik", c->loglik);
    cmx_put_number(&object, "df", c->df);
    for (int i = 0; i < CMX_N_CRITERIA; i++)
        cmx_put_number(&object, cmx_criterion_names[i], if_n_known(a, c->criteria[i]));
    cmx_put(&object, "converged", json_boolean(c->converged));
    cmx_put_text(&object, "flaw", cmx_flaw_names[c->flaw]);
    return object;
}

static void put_group(json_t **cohort, const cmx_analysis *a, int j)
{
    int d = a->traits->groups.d;
    const cmx_estimate *estimates = &a->traits->estimates[j * (1 + 2 * d)];
    cmx_group group = cmx_group_in_units(&a->traits->groups, j);
    json_t *covariance = json_array();

    cmx_put_estimates(cohort, "weight", estimates, 1);
    cmx_put_estimates(cohort, "mean", estimates + 1, d);
    cmx_put_estimates(cohort, "sd", estimates + 1 + d, d);
    for (int t = 0; t < d; t++)
        cmx_push(&covariance, cmx_json_numbers(group.covariance + t * d, d));
    cmx_put(cohort, "covariance", covariance);
}

static void put_growth(json_t **cohort, const cmx_analysis *a, const cmx_series *series, int j)
{
    int place;
    const cmx_analysis *before = cmx_last_seen(series, a, j, &place);

    cmx_put_text(cohort, "id", a->followed.ids[j]);
    if (series->growth != CMX_NO_CURVE) {
        cmx_put_number(cohort, "age", a->followed.age[j]);
        cmx_put_number(cohort, "observed_mean", a->followed.observed_mean[j]);
    }
    cmx_put_number(cohort, "growth",
                   before ? a->choice.mixture.cohorts[j].mean -
                                before->choice.mixture.cohorts[place].mean
                          : NAN);
    cmx_put_number(cohort, "days",
                   before ? rint(365.25 * (a->task.entry->date - before->task.entry->date)) : NAN);
}

/* Crosby's (1973) index is the relative change from one growth ratio to the next. */
static void put_moult(json_t **cohort, const cmx_mixture *mixture, int j)
{
    const cmx_cohort *c = &mixture->cohorts[j];
    double ratio = j > 0 ? c->mean / c[-1].mean : NAN;

    cmx_put_number(cohort, "growth_ratio", ratio);
    cmx_put_number(cohort, "crosby", j > 1 ? ratio / (c[-1].mean / c[-2].mean) - 1 : NAN);
}

/* Without hauls the sample's size is given, so the number is as sure as the share. */
static void put_count(json_t **cohort, const cmx_analysis *a, int j)
{
    cmx_estimate weight = cmx_weight_of(a, j);
    double n = a->choice.selection.n_fitted, count = a->findings.caught[j] * n;
    cmx_estimate e = a->findings.has_numbers ? a->findings.numbers[j]
                                             : cmx_scaled_estimate(weight, count / weight.value);

    e.value = count;
    e.upper = !a->findings.has_numbers && e.upper > n ? n : e.upper;
    cmx_put_estimates(cohort, "count", &e, 1);
}

static json_t *cohort_json(const cmx_analysis *a, const cmx_series *series, int j)
{
    json_t *cohort = json_object();
    const char *label = cmx_label_of(a, j);

    if (label)
        cmx_put_text(&cohort, "label", label);
    if (a->traits)
        put_group(&cohort, a, j);
    for (cmx_quantity q = 0; !a->traits && q < CMX_N_QUANTITIES; q++)
        cmx_put_estimates(&cohort, cmx_quantity_names[q],
                          &a->findings.estimates[cmx_target_of(&a->findings.targets, q, j)], 1);
    put_count(&cohort, a, j);
    cmx_put_number(&cohort, "sample_share", a->findings.caught[j]);
    cmx_put_number(&cohort, "separation", j + 1 < cmx_chosen(a)->k ? cmx_separation_in(a, j) : NAN);
    if (!a->traits) {
        const cmx_reliability *reliability = &a->findings.reliability[j];

        cmx_put_number(&cohort, "misassigned", a->findings.misassigned[j]);
        cmx_put_number(&cohort, "reliability", reliability->chance);
        cmx_put(&cohort, "lumped", json_boolean(reliability->lumped));
        cmx_put(&cohort, "reliability_terms", cmx_json_numbers(reliability->terms, CMX_N_TERMS));
    }
    if (a->findings.targets.n_growth == 1)
        put_moult(&cohort, &a->choice.mixture, j);
    if (series)
        put_growth(&cohort, a, series, j);
    else
        cmx_put_known_cohort(&cohort, a, j);
    return cohort;
}

static json_t *cutoffs_json(const cmx_analysis *a)
{
    json_t *array = json_array();

    for (int i = 0; i < a->findings.targets.n_cutoffs; i++) {
        json_t *cutoff = json_object();

        cmx_put_estimates(&cutoff, "size",
                          &a->findings.estimates[cmx_target_of_cutoff(&a->findings.targets, i)], 1);
        cmx_put_number(&cutoff, "below", a->findings.targets.cutoffs[i].below + 1);
        cmx_put_number(&cutoff, "above", a->findings.targets.cutoffs[i].above + 1);
        cmx_push(&array, cutoff);
    }
    return array;
}

static json_t *goodness_json(const cmx_analysis *a)
{
    const cmx_goodness *g = &a->choice.goodness;
    json_t *object = json_object(), *pooled = json_object();

    cmx_put_number(&object, "g2", if_n_known(a, g->g2));
    cmx_put_number(&object, "df", isnan(g->g2) || g->df < 1 ? NAN : g->df);
    cmx_put_number(&pooled, "g2", if_n_known(a, g->pooled_g2));
    cmx_put_number(&pooled, "df", g->pooled_df < 1 ? NAN : if_n_known(a, g->pooled_df));
    cmx_put(&object, "pooled", pooled);
    cmx_put_number(&object, "p", if_n_known(a, cmx_goodness_p(g, a->choice.dispersion)));
    return object;
}

static json_t *summary_json(const cmx_summary *s)
{
    static const char *const keys[] = {"mean", "sd",       "lower",    "median",    "upper",
                                       "rhat", "ess_bulk", "ess_tail", "p_negative"};
    const double values[] = {s->mean, s->sd,       s->lower,    s->median,    s->upper,
                             s->rhat, s->ess_bulk, s->ess_tail, s->p_negative};
    json_t *object = json_object();

    for (size_t i = 0; i < CMX_COUNT(keys); i++)
        cmx_put_number(&object, keys[i], values[i]);
    return object;
}

static json_t *conjugate_json(const cmx_conjugate *prior)
{
    json_t *object = json_object();

    cmx_put(&object, "weights", cmx_json_numbers(prior->weights, prior->n_weights));
    cmx_put(&object, "means", cmx_json_numbers(prior->means, prior->n_means));
    cmx_put_number(&object, "mean_sd", prior->mean_sd);
    cmx_put(&object, "precision", cmx_json_numbers((double[]){prior->shape, prior->rate}, 2));
    return object;
}

static json_t *posterior_json(const cmx_posterior *p)
{
    static const char *const updates[] = {"Metropolis", "allocations, weights and Metropolis",
                                          "allocations, conjugate draws and Metropolis"};
    json_t *object = json_object(), *parameters = json_object();

    cmx_put_number(&object, "chains", (double)p->chains);
    cmx_put_number(&object, "iterations", (double)p->iterations);
    cmx_put_number(&object, "burn_in", (double)p->burn_in);
    cmx_put_number(&object, "thin", (double)p->thin);
    cmx_put_text(&object, "updates", updates[p->allocation]);
    cmx_put(&object, "converged", json_boolean(p->converged));
    cmx_put(&object, "prior", p->informed ? json_null() : conjugate_json(&p->prior));
    for (int i = 0; i < p->n_parameters; i++)
        cmx_put(&parameters, p->parameters[i].name, summary_json(&p->parameters[i].summary));
    cmx_put(&object, "parameters", parameters);
    return object;
}

static json_t *strays_json(const cmx_analysis *a)
{
    json_t *array = json_array();

    for (const cmx_stray *s = a->prepared.strays; s < a->prepared.strays + a->prepared.n_strays;
         s++) {
        json_t *stray = json_object();

        cmx_put_number(&stray, "line", s->line);
        cmx_put_number(&stray, "size", s->size);
        cmx_put_number(&stray, "count", s->count);
        cmx_push(&array, stray);
    }
    return array;
}

static json_t *interval_json(cmx_interval interval)
{
    return cmx_json_numbers((double[]){interval.lower, interval.upper}, 2);
}

static json_t *ends_json(const bool ends[2])
{
    json_t *array = json_array();

    for (int upper = 0; upper < 2; upper++)
        if (ends[upper])
            cmx_push(&array, json_string(upper ? "upper" : "lower"));
    return array;
}

static json_t *habits_json(const cmx_habits *habits)
{
    json_t *object = json_object();

    cmx_put_number(&object, "unit", habits->unit > 0 ? habits->unit : NAN);
    cmx_put_number(&object, "heaping", habits->heaping > 0 ? habits->heaping : NAN);
    cmx_put_number(&object, "guessed", habits->guessed);
    cmx_put(&object, "piled", ends_json(habits->piled));
    cmx_put(&object, "threshold", ends_json(habits->threshold));
    return object;
}

/* What only a fit of one trait has. */
static void put_sizes(json_t **sample, const cmx_analysis *a)
{
    cmx_put_number(sample, "fitted_width", a->prepared.sample.width);
    cmx_put(sample, "open_ends",
            json_boolean(isinf(a->prepared.sample.classes[a->prepared.sample.n_classes - 1].upper -
                               a->prepared.sample.classes->lower)));
    const cmx_gear *gear = &a->prepared.sample.gear;
    if (cmx_has_net(gear))
        cmx_put(sample, "selectivity", interval_json((cmx_interval){gear->net.l50, gear->net.l95}));
    if (isfinite(cmx_gear_reach(gear).lower) || isfinite(cmx_gear_reach(gear).upper)) {
        cmx_put(sample, "range", interval_json(cmx_gear_reach(gear)));
        cmx_put_number(sample, "left_out", a->prepared.left_out);
    }
    cmx_put(sample, "habits", habits_json(&a->prepared.habits));
    cmx_put(sample, "cutoffs", cutoffs_json(a));
    if (a->task.settings->min_probability > 0) {
        json_t *bands = json_array();

        for (int i = 0; i < a->findings.n_undecided; i++)
            cmx_push(&bands, interval_json(a->findings.undecided[i]));
        cmx_put(sample, "undecided", bands);
    }
    if (a->findings.targets.n_growth > 0) {
        const cmx_targets *targets = &a->findings.targets;
        json_t *growth = json_object();

        for (int i = 0; i < targets->n_growth; i++)
            cmx_put_estimates(&growth, cmx_growth_target_name(targets, i),
                              &a->findings.estimates[cmx_target_of_growth(targets) + i], 1);
        cmx_put(sample, "growth", growth);
    }
    cmx_put_counts(sample, a);
    cmx_put(sample, "goodness", goodness_json(a));
    if (a->findings.posterior)
        cmx_put(sample, "posterior", posterior_json(a->findings.posterior));
}

void cmx_put_analysis(json_t **sample, const cmx_analysis *a, const cmx_series *series)
{
    cmx_put_text(sample, "status", cmx_outcome_names[a->log.outcome]);
    if (!cmx_is_fitted(a)) {
        cmx_put_text(sample, "message", a->log.message.message);
        return;
    }

    json_t *cohorts = json_array(), *candidates = json_array();
    for (int j = 0; j < cmx_chosen(a)->k; j++)
        cmx_push(&cohorts, cohort_json(a, series, j));
    for (size_t i = 0; i < a->choice.selection.n; i++)
        cmx_push(&candidates, candidate_json(a, &a->choice.selection.candidates[i]));

    cmx_put_number(sample, "n_fitted", a->choice.selection.n_fitted);
    cmx_put_number(sample, "n_effective", if_n_known(a, a->choice.selection.n_effective));
    cmx_put_number(sample, "dispersion", a->choice.dispersion);
    if (a->prepared.design_effect > 0)
        cmx_put_number(sample, "design_effect", a->prepared.design_effect);
    if (a->findings.has_numbers)
        cmx_put_number(sample, "clusters", (double)a->prepared.hauls.n_parts);
    cmx_put(sample, "strays", strays_json(a));
    cmx_put(sample, "warnings", cmx_json_notes(&a->log.warnings));
    cmx_put(sample, "warning_codes", cmx_json_notes(&a->log.codes));
    cmx_put(sample, "notes", cmx_json_notes(&a->log.notes));
    cmx_put(sample, "note_codes", cmx_json_notes(&a->log.note_codes));
    cmx_put(sample, "model", candidate_json(a, cmx_chosen(a)));
    cmx_put(sample, "cohorts", cohorts);
    if (a->traits)
        cmx_put_number(sample, "incomplete", a->traits->incomplete);
    else
        put_sizes(sample, a);
    cmx_put_known(sample, a);
    if (a->task.settings->bootstrap > 0 && !series)
        cmx_put_number(sample, "failed_resamples", (double)a->findings.failed_resamples);
    cmx_put(sample, "candidates", candidates);
}
