#include "analysis/advice.h"

#include "base/text.h"
#include "model/map.h"

#include <math.h>

/* Criteria this close are weak evidence either way (Kass and Raftery 1995). */
static const double close_rival = 4;
static const double least_separation = 2, few_animals = 10, poor_fit = 0.005;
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
        cmx_warn(log,
                 "Left out as far from all the others: %s%s. Check for a typing slip, or add "
                 "--keep-strays to fit %s too.",
                 list, a->prepared.n_strays > MOST_STRAYS_NAMED ? " and more" : "",
                 a->prepared.n_strays > 1 ? "them" : "it");
}

static void advise_on_choice(const cmx_analysis *a, cmx_log *log)
{
    const cmx_selection *s = &a->choice.selection;
    const cmx_candidate *chosen = cmx_chosen(a), *lowest = &s->candidates[s->lowest], *rival = NULL;
    const char *criterion = cmx_criterion_titles[s->criterion];

    if (a->choice.dispersion > 1 && a->task.settings->dispersion == 0)
        cmx_warn(log,
                 "The counts vary %.3g times as much as chance allows, as raised or clustered "
                 "counts do, so they were treated as %.0f animals. Give the number measured with "
                 "--sample-size, or take them as they are with --dispersion 1.",
                 a->choice.dispersion, s->n_effective);
    if (lowest != chosen && lowest->flaw != CMX_SOUND)
        cmx_note(lowest->flaw == CMX_SPLIT ? &log->notes : &log->warnings, &log->pool,
                 "A fit whose %s is %.1f lower was passed over, because %s. To see it, add %s.",
                 criterion, -cmx_distance(s, lowest), cmx_flaw_clauses[lowest->flaw],
                 cmx_candidate_options(&log->pool, lowest));
    if (chosen->flaw != CMX_SOUND && chosen->flaw != CMX_TOO_FEW)
        cmx_warn(log, "Treat this fit with care: %s. Try another -k or --spread.",
                 cmx_flaw_clauses[chosen->flaw]);

    for (const cmx_candidate *c = s->candidates; c < s->candidates + s->n; c++)
        if (c->k != chosen->k && c->flaw == CMX_SOUND && cmx_distance(s, c) >= 0 &&
            cmx_distance(s, c) < (rival ? cmx_distance(s, rival) : close_rival))
            rival = c;
    if (rival)
        cmx_warn(log,
                 "The number of cohorts is in doubt: %d fit%s almost as well (%s %.1f higher). "
                 "Compare with -k %d, and use what you know of the animals.",
                 rival->k, rival->k == 1 ? "s" : "", criterion, cmx_distance(s, rival), rival->k);
    if (a->plan.k_most == 0 && chosen->k == CMX_MOST_UNASKED)
        cmx_warn(log, "No more than %d cohorts were tried. For more, add -k %d:%d.",
                 CMX_MOST_UNASKED, CMX_MOST_UNASKED, CMX_MAX_COHORTS);
    if (!chosen->converged)
        cmx_warn(log, "The fit did not converge, so these may not be the best values. Try fewer "
                      "cohorts, a simpler --spread, or --start.");
}

static const char *with_number(cmx_log *log, const char *list, int number)
{
    return cmx_text_join(&log->pool, list, ", ", cmx_pool_format(&log->pool, "%d", number));
}

static void advise_on_cohorts(const cmx_analysis *a, cmx_log *log)
{
    const char *overlapping = "", *small = "", *limited = "";
    int k = cmx_chosen(a)->k;

    for (int j = 0; j < k; j++) {
        if (j + 1 < k && cmx_separation_in(a, j) < least_separation)
            overlapping = cmx_text_join(&log->pool, overlapping, ", ",
                                        cmx_pool_format(&log->pool, "%d and %d", j + 1, j + 2));
        if (a->findings.caught[j] * a->choice.selection.n_effective < few_animals &&
            !a->prepared.n_unknown)
            small = with_number(log, small, j + 1);
        if (!a->traits && cmx_sd_at_limit(&a->choice.model, &a->choice.mixture, j))
            limited = with_number(log, limited, j + 1);
    }
    if (*overlapping)
        cmx_warn(log,
                 "Cohorts %s overlap heavily (separation below %g), so their values are "
                 "uncertain. %s of known age or sex (--known) would help.",
                 overlapping, least_separation, a->prepared.labels[1] ? "More animals" : "Animals");
    if (*small)
        cmx_warn(log,
                 "Fewer than %g animals are in cohort %s, so its values are rough. Measure "
                 "more, or pool samples.",
                 few_animals, small);
    if (*limited)
        cmx_warn(log,
                 "The SD of cohort %s stopped at its lower limit, and has no standard error. "
                 "Finer classes or a tied --spread would settle it.",
                 limited);
}

static void advise_on_goodness(const cmx_analysis *a, cmx_log *log)
{
    double p = cmx_goodness_p(&a->choice.goodness, a->choice.dispersion);

    if (p < poor_fit)
        cmx_warn(log,
                 "The fit is poor (p %s %.1g). Look at --plot residuals=FILE.pdf, and try "
                 "another -k or --family, or --range if the gear missed some sizes.",
                 p < 1e-4 ? "<" : "=", fmax(p, 1e-4));
    if (isnan(p))
        cmx_warn(
            log,
            "There are too few animals or classes to test the fit. Judge it from --plot FILE.pdf.");
}

static void advise_on_sampler(const cmx_analysis *a, cmx_log *log)
{
    const cmx_posterior *p = a->findings.posterior;
    long long asked = a->task.settings->sampler.thin ? a->task.settings->sampler.thin : 1;

    if (p->thin != asked)
        cmx_warn(log, "Only 1 draw in %lld was kept, to stay within %d in all.", p->thin,
                 CMX_MOST_KEPT);
    if (!p->converged)
        cmx_warn(log,
                 "The chains have not converged after %lld iterations each (worst R-hat %.3f, "
                 "least effective size %.0f; below %g and above %d are wanted). Try more "
                 "--iterations, fewer cohorts, a simpler --spread, or a firmer --prior.",
                 p->iterations, p->worst_rhat, isfinite(p->least_ess) ? p->least_ess : 0,
                 CMX_WANTED_RHAT, CMX_WANTED_ESS);
}

void cmx_advise(const cmx_analysis *a, cmx_log *log)
{
    cmx_advise_on_strays(a, log);
    advise_on_choice(a, log);
    advise_on_cohorts(a, log);
    if (!a->traits && !a->prepared.n_unknown)
        advise_on_goodness(a, log);
    if (a->findings.failed_resamples > 0)
        cmx_warn(log,
                 "%zu of %lld resamples could not be fitted and were left out. If they are many, "
                 "try a simpler model.",
                 a->findings.failed_resamples, a->task.settings->bootstrap);
    if (a->findings.posterior)
        advise_on_sampler(a, log);
}
