#include "analysis/informed.h"

#include "fit/together.h"
#include "groups/draws.h"
#include "groups/summary.h"
#include "model/joint.h"

#include <math.h>

/* Real groups follow no family exactly, and in a large sample their shape would pass for further
 * groups. So n animals weigh as n / (1 + n / this). */
static const double most_trusted = 250;

/* That fades as the criterion's cohorts become clear: as the least reliable goes from this to that.
 */
static const cmx_interval clearing = {0.5, 0.8};

/* Ages are apart from this separation to that, and the last has no room for older ones from this
 * CV down to that, which is usual in one age. */
static const cmx_interval parting = {2.5, 3.2}, narrowing = {0.1, 0.08};

/* Then the odds on a further age fall to this. */
static const double odds_when_complete = 0.5;

static double progress_over(cmx_interval way, double x)
{
    return cmx_clamp((x - way.lower) / (way.upper - way.lower), 0, 1);
}

static double clarity_of(const cmx_choice *choice, const cmx_findings *findings)
{
    double least = 1;

    for (int j = 0; j < choice->mixture.k; j++)
        least = cmx_min(least, findings->reliability[j].chance);
    return progress_over(clearing, least);
}

/* From 0 to 1: how surely the criterion's cohorts are all the ages that there are. */
static double completeness_of(const cmx_mixture *mixture)
{
    const cmx_cohort *last = &mixture->cohorts[mixture->k - 1];
    double least = mixture->k > 1 ? INFINITY : 0;

    for (int j = 0; j + 1 < mixture->k; j++)
        least = cmx_min(least, cmx_separation(mixture, j));
    return progress_over(parting, least) * progress_over(narrowing, last->sd / last->mean);
}

/* The best fit of each count. */
static cmx_hints hints_from(const cmx_search *search, cmx_pool *pool)
{
    const cmx_selection *s = &search->selection;
    cmx_mixture *mixtures = cmx_pool_alloc(pool, CMX_MAX_COHORTS, sizeof *mixtures);
    double least = INFINITY;
    size_t n = 0;

    for (size_t i = 0; mixtures && i < s->n; i++) {
        bool is_first = i == 0 || s->candidates[i].k != s->candidates[i - 1].k;

        n += is_first;
        if (is_first || cmx_distance(s, &s->candidates[i]) < least) {
            least = cmx_distance(s, &s->candidates[i]);
            mixtures[n - 1] = search->fits[i].mixture;
        }
    }
    return (cmx_hints){mixtures, n};
}

static void set_background(const cmx_settings *settings, cmx_grid *grid, const cmx_prepared *p)
{
    cmx_interval span = cmx_sample_span(&p->sample);

    span = (cmx_interval){cmx_max(span.lower, span.upper / 1000) / 1.2, span.upper * 1.2};
    cmx_grid_set_background(grid, cmx_group_habits[settings->groups].background, span);
}

/* The animals of one sample share its faults, so it is the large samples of a pool that are
 * tempered: each weighs as n / (1 + n / m), for the m that makes them sum to `animals`. A cohort
 * that only a small sample shows then keeps its evidence. The counts keep their total. */
static bool balance_parts(const cmx_prepared *p, double animals, cmx_pool *pool,
                          cmx_sample *balanced)
{
    const cmx_partition *parts = &p->parts;
    double *sizes = cmx_pool_alloc(pool, parts->n_parts, sizeof *sizes), sum = 0;
    double *times = cmx_pool_alloc(pool, parts->n_parts, sizeof *times);
    cmx_interval log_m = {-15, 30};

    if (!sizes || !times)
        return false;
    for (size_t part = 0, i = 0; part < parts->n_parts; part++)
        for (; i < parts->ends[part]; i++)
            sizes[part] += parts->cells[i].label ? 0 : p->scale * parts->cells[i].count;
    for (int step = 0; step < 40; step++) {
        double middle = (log_m.lower + log_m.upper) / 2, m = exp(middle);

        sum = 0;
        for (size_t part = 0; part < parts->n_parts; part++)
            sum += sizes[part] * (times[part] = 1 / (1 + sizes[part] / m));
        *(sum < animals ? &log_m.lower : &log_m.upper) = middle;
    }
    for (size_t part = 0; part < parts->n_parts; part++)
        times[part] *= p->scale * cmx_sample_total(&p->sample) / sum;
    return cmx_mix_parts(parts, times, pool, balanced);
}

static bool set_up(const cmx_settings *settings, const cmx_prepared *p, const cmx_choice *choice,
                   double animals, cmx_pool *pool, cmx_group_problem *g)
{
    const cmx_group_habit *habit = &cmx_group_habits[settings->groups];

    cmx_sample sample = p->sample;

    if ((p->parts.n_parts > 0 && !balance_parts(p, animals, pool, &sample)) ||
        !cmx_problem_init(&g->problem, &sample, animals / cmx_sample_total(&p->sample), p->step,
                          pool))
        return false;
    set_background(settings, &g->problem.coarse, p);
    set_background(settings, &g->problem.fine, p);
    g->model.spread = CMX_UNEQUAL;
    g->model.spacing = settings->plan.spacing;
    g->model.limits = g->problem.limits;
    g->model.ages = p->sample.ages;
    g->in_theta = cmx_group_prior(settings->groups);
    g->in_logs = cmx_group_prior_in_logs(settings->groups);

    /* With known animals the criterion has settled the count, since it alone asks whether they
     * contradict one. */
    g->k_least = cmx_max_int(settings->plan.k_least, !p->sample.known        ? 1
                                                     : settings->plan.k_most ? p->sample.n_groups
                                                                             : choice->mixture.k);
    g->k_most = settings->plan.k_most;
    if (g->k_most == 0)
        g->k_most = p->sample.known ? choice->mixture.k : habit->most;
    if (settings->groups == CMX_SEXES && settings->plan.k_most == 0)
        g->k_most = cmx_max_int(g->k_most, 2);
    return true;
}

/* Sexes are two unless the user says otherwise; one group is only tried for comparison. */
static void weigh_counts(const cmx_settings *settings, const cmx_group_problem *g, cmx_modes *modes,
                         cmx_counts *counts)
{
    double evidence[2] = {-INFINITY, -INFINITY};

    cmx_share_chances(modes, g->k_least);
    for (int k = 0; k <= CMX_MAX_COHORTS; k++)
        counts->chance[k] = NAN;
    for (const cmx_mode *mode = modes->of; mode < modes->of + modes->n; mode++) {
        int k = mode->fit.mixture.k;

        if (k >= g->k_least)
            counts->chance[k] = fmax(counts->chance[k], 0) + mode->chance;
        if (k <= 2)
            evidence[k - 1] = cmx_softmax(
                (double[]){evidence[k - 1], mode->log_evidence - k * log(g->count_odds)}, 2);
    }
    counts->log_bayes_factor =
        isfinite(evidence[1] + evidence[0]) ? evidence[1] - evidence[0] : NAN;
    if (settings->groups == CMX_SEXES && settings->plan.k_most == 0 && isfinite(evidence[1]))
        cmx_share_chances(modes, 2);
}

/* The candidates are the best mode of each count, with the likelihood of all the animals. */
static void list_candidates(const cmx_group_problem *g, const cmx_problem *whole,
                            const cmx_modes *modes, const cmx_mode *chosen, const cmx_plan *plan,
                            cmx_selection *selection)
{
    size_t best = 0;

    selection->n = 0;
    for (const cmx_mode *mode = modes->of; mode < modes->of + modes->n; mode++) {
        int k = mode->fit.mixture.k;
        bool is_first = mode == modes->of || mode[-1].fit.mixture.k != k;

        if (k < g->k_least || (k == chosen->fit.mixture.k ? mode != chosen : !is_first))
            continue;

        cmx_model model = cmx_group_model(g, k);
        cmx_fit fit = mode->fit;
        fit.height.loglik = cmx_loglik(&whole->exact, &fit.mixture);
        best = mode == chosen ? selection->n : best;
        selection->candidates[selection->n++] = cmx_describe_fit(whole, &model, &fit);
    }
    cmx_rank(selection, plan);

    /* The prior does the work of the rules on plausibility. */
    for (size_t i = 0; i < selection->n; i++)
        selection->candidates[i].flaw = CMX_SOUND;
    selection->best = selection->lowest = best;
}

static void polish(const cmx_group_problem *g, cmx_mode *mode)
{
    cmx_model model = cmx_group_model(g, mode->fit.mixture.k);

    model.prior = &g->in_logs;
    cmx_finish(&g->problem.fine, &model, &mode->fit, 1e-7);
}

static bool fit_parts(const cmx_settings *settings, const cmx_prepared *p, cmx_pool *pool,
                      cmx_group_problem *g, cmx_mode *mode)
{
    cmx_model model = cmx_group_model(g, mode->fit.mixture.k);

    if (!cmx_part_problem(&g->problem, &p->parts, pool))
        return false;
    set_background(settings, &g->problem.fine, p);
    model.prior = &g->in_logs;
    cmx_fit_parts(&g->problem, &model, false, &mode->fit);
    return true;
}

static bool conclude(const cmx_settings *settings, const cmx_prepared *p, const cmx_choice *choice,
                     cmx_findings *findings)
{
    cmx_describe_mixture(settings, &p->sample, choice, findings);
    for (int j = 0; j < choice->mixture.k; j++)
        findings->reliability[j] = (cmx_reliability){
            .chance = cmx_chance_of_real(&choice->mixture.cohorts[j], &findings->draws)};
    return cmx_follow_cohorts(&choice->mixture, &findings->draws, &findings->targets,
                              settings->level, findings->estimates);
}

static bool weigh(const cmx_settings *settings, const cmx_prepared *p, const cmx_plan *plan,
                  const cmx_workspace *workspace, cmx_log *log, cmx_pool *scratch,
                  cmx_choice *choice, cmx_findings *findings, cmx_counts *counts)
{
    const cmx_group_habit *habit = &cmx_group_habits[settings->groups];
    double complete = settings->groups == CMX_AGES ? completeness_of(&choice->mixture) : 0;
    double n = choice->selection.n_effective,
           clarity = cmx_max(clarity_of(choice, findings), complete);
    cmx_group_problem g = {.hints = hints_from(&workspace->search, scratch)};
    cmx_modes *modes = cmx_pool_alloc(scratch, 1, sizeof *modes);

    /* Samples whose cohorts differ a little fit poorly as a pool, however clear those are. */
    if (p->parts.n_parts > 0 && !(cmx_goodness_p(&choice->goodness, choice->dispersion) > 0.01))
        clarity = 0;
    counts->odds = g.count_odds =
        habit->count_odds * pow(odds_when_complete / habit->count_odds, complete);
    counts->animals = n / (1 + cmx_square(1 - clarity) * n / most_trusted);
    g.model.family =
        clarity > 0 || settings->plan.n_families > 0 ? choice->model.family : &cmx_lognormal;
    if (scratch->failed || !set_up(settings, p, choice, counts->animals, scratch, &g) ||
        !cmx_find_modes(&g, modes))
        return false;
    if (modes->n == 0 || modes->of[modes->n - 1].fit.mixture.k < g.k_least)
        return cmx_give_up(log, CMX_THIN, "these sizes cannot be %d %s. Try fewer with -k.",
                           g.k_least, cmx_group_kind_names[settings->groups]);
    weigh_counts(settings, &g, modes, counts);
    if (!cmx_draw_groups(&g, modes, settings->plan.seed, &log->pool, &findings->draws))
        return false;

    const cmx_mode *typical = cmx_most_typical(&g.problem, modes, &findings->draws);
    choice->selection.candidates =
        cmx_pool_alloc(&log->pool, CMX_MAX_COHORTS, sizeof(cmx_candidate));
    if (!typical || !choice->selection.candidates)
        return false;
    polish(&g, &modes->of[typical - modes->of]);
    list_candidates(&g, &workspace->problem, modes, typical, plan, &choice->selection);
    if (p->parts.n_parts > 0 &&
        !fit_parts(settings, p, scratch, &g, &modes->of[typical - modes->of]))
        return false;
    counts->weighed = true;
    counts->prior = g.in_theta;
    choice->mixture = typical->fit.mixture;
    choice->model = cmx_group_model(&g, choice->mixture.k);
    choice->model.prior = &counts->prior;
    cmx_mixture overall = cmx_overall_mixture(&workspace->problem.fine, &choice->mixture);

    return cmx_goodness_of(&p->sample, p->scale, &overall, cmx_best(&choice->selection)->df,
                           &choice->goodness) &&
           conclude(settings, p, choice, findings) &&
           cmx_validate_and_sample(settings,
                                   (cmx_fitted){&g.problem, &choice->model, &choice->mixture}, 1,
                                   log, findings);
}

bool cmx_weigh_groups(const cmx_settings *settings, const cmx_prepared *prepared,
                      const cmx_plan *plan, const cmx_workspace *workspace, cmx_log *log,
                      cmx_choice *choice, cmx_findings *findings, cmx_counts *counts)
{
    cmx_pool scratch = {0};
    bool done = weigh(settings, prepared, plan, workspace, log, &scratch, choice, findings, counts);

    /* Any failure that has not been explained is for want of memory. */
    log->pool.failed |= !done && log->outcome == CMX_FITTED;
    cmx_pool_free(&scratch);
    return cmx_check_memory(log, NULL) && done;
}
