#include "analysis/advice.h"

#include "base/text.h"
#include "model/map.h"

#include <math.h>

/* Criteria this close are weak evidence either way (Kass and Raftery 1995). */
static const double close_rival = 4, doubtful_count = 0.5;
static const double least_separation = 2, few_animals = 10, poor_fit = 0.005, gross_misfit = 30;
enum { MOST_STRAYS_NAMED = 6 };

const char *cmx_candidate_options(cmx_pool *pool, const cmx_candidate *c)
{
    return cmx_pool_format(pool, "-k %d --family %s --spread %s", c->k, c->family->name,
                           cmx_spread_names[c->spread]);
}

void cmx_advise_on_strays(const cmx_analysis *a, cmx_log *log)
{
    const char *list = "";

    for (size_t i = 0; i < a->prepared.n_strays && i < MOST_STRAYS_NAMED; i++)
        list = cmx_text_join(&log->pool, list, ", ",
                             cmx_pool_format(&log->pool, "%g (line %u)", a->prepared.strays[i].size,
                                             a->prepared.strays[i].line));
    if (a->prepared.n_strays > 0)
        cmx_warn(log, "strays",
                 "Left out as far from all the others: %s%s. Check for a typing slip, or add "
                 "--keep-strays to fit %s too.",
                 list, a->prepared.n_strays > MOST_STRAYS_NAMED ? " and more" : "",
                 a->prepared.n_strays > 1 ? "them" : "it");
}

static void advise_on_scatter(const cmx_analysis *a, cmx_log *log)
{
    if (a->choice.dispersion > cmx_max(a->prepared.design_effect, 1) &&
        a->task.settings->dispersion == 0)
        cmx_warn(log, "scatter",
                 "The counts vary %.3g times as much as chance allows, as they do when %s come in "
                 "clusters or a subsample is raised, so they weigh as %.0f independent %s. %s",
                 a->choice.dispersion, log->noun, a->choice.selection.n_effective, log->noun,
                 a->task.entry->sample_size > 0
                     ? "To trust the --sample-size as it is, add --dispersion 1."
                     : "To take them as they are, add --dispersion 1; and if only N were "
                       "measured, --sample-size N as well.");
}

static void advise_on_counts(const cmx_analysis *a, cmx_log *log)
{
    const double *chance = a->counts.chance;
    int k = cmx_chosen(a)->k;

    if (a->task.settings->groups == CMX_SEXES && k == 2 && a->counts.log_bayes_factor < 0)
        cmx_warn(
            log, "count_in_doubt",
            "The sizes do not show two sexes: one group explains them as well. The split rests "
            "on what is known of other species, and --known would help.");
    else if (chance[k] < doubtful_count)
        cmx_warn(log, "count_in_doubt",
                 "The number of cohorts is in doubt: see the chance of each. Use what you know of "
                 "the %s, with -k.",
                 log->noun);
    if (a->task.settings->plan.k_most == 0 && !a->prepared.sample.known && k > 2 &&
        k == cmx_group_habits[a->task.settings->groups].most)
        cmx_warn(log, "count_at_limit",
                 "No more than %d cohorts were tried. For more, add -k %d:%d.", k, k, k + 3);
}

static void advise_on_choice(const cmx_analysis *a, cmx_log *log)
{
    const cmx_selection *s = &a->choice.selection;
    const cmx_candidate *chosen = cmx_chosen(a), *lowest = &s->candidates[s->lowest], *rival = NULL;
    const char *criterion = cmx_criterion_titles[s->criterion];
    if (lowest != chosen && lowest->flaw != CMX_SOUND) {
        const char *text = cmx_pool_format(
            &log->pool,
            "A fit whose %s is %.1f lower was passed over, because %s. To see it, add %s.",
            criterion, -cmx_distance(s, lowest), cmx_flaw_clauses[lowest->flaw],
            cmx_candidate_options(&log->pool, lowest));
        if (lowest->flaw == CMX_SPLIT)
            cmx_remark(log, "split", "%s", text);
        else
            cmx_warn(log, "passed_over", "%s", text);
    }
    if (chosen->flaw != CMX_SOUND && chosen->flaw != CMX_TOO_FEW)
        cmx_warn(log, "implausible", "Treat this fit with care: %s. Try another -k or --spread.",
                 cmx_flaw_clauses[chosen->flaw]);

    for (const cmx_candidate *c = s->candidates; c < s->candidates + s->n; c++)
        if (c->k != chosen->k && c->flaw == CMX_SOUND && cmx_distance(s, c) >= 0 &&
            cmx_distance(s, c) < (rival ? cmx_distance(s, rival) : close_rival))
            rival = c;
    if (rival)
        cmx_warn(log, "count_in_doubt",
                 "The number of cohorts is in doubt: %d fit%s almost as well (%s %.1f higher). "
                 "Compare with -k %d, and use what you know of the %s.",
                 rival->k, rival->k == 1 ? "s" : "", criterion, cmx_distance(s, rival), rival->k,
                 log->noun);
    if (a->plan.k_most == 0 && chosen->k == CMX_MOST_UNASKED)
        cmx_warn(log, "count_at_limit",
                 "No more than %d cohorts were tried. For more, add -k %d:%d.", CMX_MOST_UNASKED,
                 CMX_MOST_UNASKED, CMX_MAX_COHORTS);
    if (!chosen->converged)
        cmx_warn(log, "not_converged",
                 "The fit did not converge, so these may not be the best values. Try fewer "
                 "cohorts, a simpler --spread, or --start.");
}

static const char *with_name(const cmx_analysis *a, int j, const char *list, cmx_pool *pool)
{
    return cmx_text_join(pool, list, ", ", cmx_name_of(pool, a, j));
}

static void advise_on_overlap(const cmx_analysis *a, cmx_log *log)
{
    const char *pairs = "";

    for (int j = 0; j + 1 < cmx_chosen(a)->k; j++)
        if (cmx_separation_in(a, j) < least_separation)
            pairs = cmx_pool_format(&log->pool, "%s and %s", with_name(a, j, pairs, &log->pool),
                                    cmx_name_of(&log->pool, a, j + 1));
    if (*pairs)
        cmx_warn(log, "overlap",
                 "Cohorts %s overlap heavily (separation below %g), so their values are "
                 "uncertain. %s %s of known age or sex (--known) would help.",
                 pairs, least_separation, a->prepared.labels[1] ? "More" : "Some", log->noun);
}

static void advise_on_cohorts(const cmx_analysis *a, cmx_log *log)
{
    const cmx_selection *s = &a->choice.selection;
    const char *small = "", *limited = "";

    for (int j = 0; j < cmx_chosen(a)->k; j++) {
        if (a->findings.caught[j] * s->n_effective < few_animals && !a->prepared.n_unknown)
            small = with_name(a, j, small, &log->pool);
        if (!a->traits && cmx_sd_at_limit(&a->choice.model, &a->choice.mixture, j))
            limited = with_name(a, j, limited, &log->pool);
    }
    if (*small)
        cmx_warn(log, "few_animals",
                 "%s %s %s fewer than %g %s%s, so the values are rough. Measure more, or pool "
                 "samples.",
                 strchr(small, ',') ? "Each of the cohorts" : "Cohort", small,
                 s->n_effective < s->n_fitted ? "weighs as" : "has", few_animals,
                 s->n_effective < s->n_fitted ? "independent " : "", log->noun);
    if (*limited)
        cmx_warn(log, "sd_at_limit",
                 "The SD of cohort %s stopped at its lower limit, and has no standard error. "
                 "Finer classes or a tied --spread would settle it.",
                 limited);
}

static void advise_on_goodness(const cmx_analysis *a, cmx_log *log)
{
    const cmx_goodness *g = &a->choice.goodness;
    double p = cmx_goodness_p(g, a->choice.dispersion);
    const char *how = NULL;

    /* With no degrees of freedom left a true model fits exactly, so a large G² still tells. */
    if (p < poor_fit)
        how = cmx_pool_format(&log->pool, "p %s %.1g", p < 1e-4 ? "<" : "=", fmax(p, 1e-4));
    else if (isnan(p) && g->g2 / a->choice.dispersion > gross_misfit + 3 * fmax(g->df, 0))
        how = cmx_pool_format(&log->pool, "G² %.0f", g->g2);
    if (how)
        cmx_warn(log, "poor_fit",
                 "The fit is poor (%s). Look at --plot residuals=FILE.pdf, and try "
                 "another -k or --family, or --range if the gear missed some sizes.",
                 how);
    else if (isnan(p))
        cmx_warn(log, "untested_fit",
                 "There are too few %s or classes to test the fit. Judge it from --plot FILE.pdf.",
                 log->noun);
}

static void advise_on_sampler(const cmx_analysis *a, cmx_log *log)
{
    const cmx_posterior *p = a->findings.posterior;
    long long asked = a->task.settings->sampler.thin ? a->task.settings->sampler.thin : 1;

    if (p->thin != asked)
        cmx_warn(log, "thinned", "Only 1 draw in %lld was kept, to stay within %d in all.", p->thin,
                 CMX_MOST_KEPT);
    if (!p->converged)
        cmx_warn(log, "chains_not_converged",
                 "The chains have not converged after %lld iterations each (worst R-hat %.3f, "
                 "least effective size %.0f; below %g and above %d are wanted). Try more "
                 "--iterations, fewer cohorts, a simpler --spread, or a firmer --prior.",
                 p->iterations, p->worst_rhat, isfinite(p->least_ess) ? p->least_ess : 0,
                 CMX_WANTED_RHAT, CMX_WANTED_ESS);
}

void cmx_advise(const cmx_analysis *a, cmx_log *log)
{
    cmx_advise_on_strays(a, log);
    advise_on_scatter(a, log);
    (a->counts.weighed ? advise_on_counts : advise_on_choice)(a, log);
    advise_on_overlap(a, log);
    advise_on_cohorts(a, log);
    if (!a->traits && !a->prepared.n_unknown)
        advise_on_goodness(a, log);
    if (a->findings.failed_resamples > 0)
        cmx_warn(log, "failed_resamples",
                 "%zu of %lld resamples could not be fitted and were left out. If they are many, "
                 "try a simpler model.",
                 a->findings.failed_resamples, a->task.settings->bootstrap);
    if (a->findings.posterior)
        advise_on_sampler(a, log);
}

void cmx_advise_on_part(const cmx_analysis *a, cmx_log *log)
{
    if (cmx_goodness_p(&a->choice.goodness, a->choice.dispersion) < poor_fit)
        cmx_warn(log, "unlike_the_rest",
                 "The common cohorts fit these sizes poorly, so their shares may be wrong. Look at "
                 "--plot FILE.pdf, and try them without --together.");
}
