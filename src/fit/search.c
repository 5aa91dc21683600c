/* The search for one trait. Only the first family's branches try all the starts, unless the search
 * is thorough; the others begin from their results. */
#include "fit/search.h"

#include "base/random.h"
#include "base/vector.h"
#include "fit/levels.h"
#include "fit/race.h"
#include "fit/starts.h"
#include "model/goodness.h"
#include "model/joint.h"

#include <math.h>

static const cmx_pace paces[CMX_N_DILIGENCES] = {
    [CMX_THOROUGH] =
        {.em_steps = 5, .reserves = 14, .runners = 10, .finishers = 4, .tolerance = 0.005},
    [CMX_USUAL] = {.em_steps = 2, .reserves = 2, .runners = 3, .finishers = 1, .tolerance = 0.1},
    [CMX_BRIEF] = {.em_steps = 2, .reserves = 2, .runners = 1, .finishers = 1, .tolerance = 0.5},
};

/* A thorough search adds random starts, and looks for bumps of up to this many classes either side.
 */
enum { RANDOM_STARTS = 16, WIDEST_BUMP = 3 };

/* Over all branches. With fewer, a round takes about as long as waking a thread. */
enum { TILES_WORTH_THREADS = 64 };

/* One family and spread, followed up the levels. */
typedef struct {
    cmx_race race;
    cmx_fit parent, fit; /* at the level below, and at this one */
    cmx_mixture found;   /* in the first round; k is 0 if nothing was */
    cmx_candidate candidate;
    bool leads, possible;
} branch;

typedef struct {
    const cmx_problem *problem;
    cmx_hints hints;
    branch *branches;
    cmx_fit *fits; /* of the candidates */
} searching;

static cmx_model model_for(const cmx_problem *problem, const cmx_plan *plan,
                           const cmx_family *family, cmx_spread spread, int k)
{
    /* Levels below the plan's only supply starts, and are spared its constraints. */
    bool listed = k >= plan->k_least;

    return (cmx_model){family,
                       spread,
                       listed ? plan->spacing : CMX_FREE,
                       k,
                       listed ? plan->fixed : NULL,
                       .limits = problem->limits,
                       .ages = problem->sample.ages};
}

cmx_model cmx_candidate_model(const cmx_problem *problem, const cmx_plan *plan,
                              const cmx_candidate *candidate)
{
    return model_for(problem, plan, candidate->family, candidate->spread, candidate->k);
}

static bool sample_supports(const cmx_problem *problem, const cmx_model *model)
{
    const cmx_sample *sample = &problem->sample;
    int df = cmx_model_df(model);

    return df >= 0 && df < problem->exact.total &&
           df < cmx_classes_spanned(sample) * (sample->known ? sample->n_groups : 1) &&
           (sample->known || (size_t)model->k <= problem->occupied);
}

static void enter(branch *own, cmx_mixture start)
{
    cmx_start_label(own->race.problem, &start);
    cmx_race_enter(&own->race, &start);
}

static void enter_children(const cmx_level *level, branch *own)
{
    const cmx_mixture *parent = &own->parent.mixture;
    if (!isfinite(own->parent.height.loglik))
        return;

    for (int j = 0; j < parent->k; j++)
        enter(own, cmx_start_split(parent, j));
    if (!own->leads)
        return;
    enter(own, cmx_start_in_tail(own->race.problem, parent, true));
    enter(own, cmx_start_in_tail(own->race.problem, parent, false));
    if (level->diligence != CMX_THOROUGH)
        enter(own, cmx_start_at_bump(own->race.problem, parent, 1));
    for (int reach = 0; level->diligence == CMX_THOROUGH && reach <= WIDEST_BUMP; reach++)
        enter(own, cmx_start_at_bump(own->race.problem, parent, reach));
}

static void enter_fresh(const cmx_level *level, branch *own)
{
    const cmx_problem *problem = own->race.problem;
    if (problem->sample.known && level->k == problem->sample.n_groups)
        enter(own, cmx_start_known(problem));
    enter(own, cmx_start_spaced(problem, level->k, 0.5));
    if (level->k == 1 || level->diligence == CMX_BRIEF)
        return;

    enter(own, cmx_start_spaced(problem, level->k, 0));
    enter(own, cmx_start_spaced(problem, level->k, 1));
    cmx_random random;
    uint32_t stream = (uint32_t)(level->k * CMX_N_SPREADS) + own->race.model.spread;
    const gsl_rng *rng = cmx_random_start(&random, level->plan->seed, stream);
    for (int i = 0; level->diligence == CMX_THOROUGH && i < RANDOM_STARTS; i++)
        enter(own, cmx_start_random(problem, level->k, rng));
}

static void enter_users_start(const cmx_level *level, branch *own)
{
    cmx_mixture start = cmx_start_at(own->race.problem, level->plan->start, level->k);

    for (int narrowing = 0; narrowing < 2; narrowing++) {
        enter(own, start);
        for (int j = 0; j < start.k; j++)
            start.cohorts[j].sd /= 2;
    }
}

static void try_own_starts(const cmx_level *level, int index)
{
    const searching *s = level->context;
    branch *own = &s->branches[index];
    if (!own->possible || !own->leads)
        return;

    if (level->plan->n_start > 0) {
        enter_users_start(level, own);
    } else {
        enter_children(level, own);
        enter_fresh(level, own);
    }
    for (size_t i = 0; i < s->hints.n; i++)
        if (s->hints.mixtures[i].k == level->k)
            enter(own, s->hints.mixtures[i]);
    cmx_race_run(&own->race);
    if (own->race.n_maxima > 0)
        own->found = own->race.maxima[0].mixture;
}

cmx_candidate cmx_describe_fit(const cmx_problem *problem, const cmx_model *model,
                               const cmx_fit *fit)
{
    const cmx_grid *grid = &problem->fine;

    cmx_mixture overall = cmx_overall_mixture(grid, &fit->mixture);
    cmx_candidate candidate = {
        .family = model->family,
        .spread = model->spread,
        .k = model->k,
        .df = cmx_model_df(model),
        .loglik = fit->height.loglik / problem->scale,
        .log_certainty = cmx_log_certainty(grid, &fit->mixture) / problem->scale,
        .least_share = 1,
        .least_separation = INFINITY,
        .converged = fit->converged,
        .contradicted = cmx_is_contradicted(&problem->coarse_sample, problem->scale, &overall),
        .shape = cmx_flaw_of(model, &fit->mixture, &grid->gear)};
    cmx_density density;
    double shares[CMX_MAX_COHORTS];

    cmx_density_init(&density, &overall);
    cmx_shares_caught(&density, &grid->gear, shares);
    for (int j = 0; j < model->k; j++)
        if (!density.label[j]) {
            const cmx_cohort *c = &fit->mixture.cohorts[j];

            candidate.least_share = cmx_min(candidate.least_share, shares[j]);
            if (problem->sample.classes->upper > 0)
                candidate.greatest_cv = cmx_max(candidate.greatest_cv, c->sd / c->mean);
        }
    for (int j = 0; j + 1 < model->k; j++)
        if (!density.label[j] || !density.label[j + 1])
            candidate.least_separation =
                cmx_min(candidate.least_separation, cmx_separation(&fit->mixture, j));
    return candidate;
}

static void try_others_results(const cmx_level *level, int index)
{
    const searching *s = level->context;
    branch *own = &s->branches[index];
    if (!own->possible)
        return;

    for (const branch *other = s->branches; other < s->branches + level->n_branches; other++)
        if (other != own && other->found.k > 0)
            enter(own, other->found);
    if (!own->leads)
        enter_children(level, own);
    cmx_race_run(&own->race);

    if (level->k < level->plan->k_least) {
        if (own->race.n_maxima > 0)
            own->fit = own->race.maxima[0];
        return;
    }
    own->fit = cmx_race_finish(
        &own->race, cmx_loglik_to_contend(level->selection, cmx_model_df(&own->race.model)));
    if (isfinite(own->fit.height.loglik))
        own->candidate = cmx_describe_fit(own->race.problem, &own->race.model, &own->fit);
}

static void begin(const cmx_level *level, int index)
{
    const searching *s = level->context;
    const cmx_plan *plan = level->plan;
    branch *own = &s->branches[index];
    int family = cmx_branch_family(plan, index);
    cmx_model model = model_for(s->problem, plan, plan->families[family],
                                cmx_branch_spread(plan, index), level->k);

    cmx_race_init(&own->race, s->problem, &model, paces[level->diligence]);
    own->parent = own->fit;
    own->fit.height.loglik = -INFINITY;
    own->found.k = 0;
    own->leads = family == 0 || level->diligence == CMX_THOROUGH || level->k == 1;
    own->possible = sample_supports(s->problem, &model);
}

static bool keep(const cmx_level *level, int index, size_t place, cmx_candidate *candidate)
{
    const searching *s = level->context;
    const branch *own = &s->branches[index];

    s->fits[place] = own->fit;
    *candidate = own->candidate;
    return isfinite(own->fit.height.loglik);
}

static int first_level(const cmx_problem *problem, const cmx_plan *plan)
{
    if (plan->n_start > 0)
        return plan->n_start;
    return problem->sample.known ? problem->sample.n_groups : 1;
}

bool cmx_search_models(const cmx_problem *problem, const cmx_plan *plan, cmx_hints hints,
                       cmx_pool *pool, cmx_search *search)
{
    cmx_searcher searcher = {begin, try_own_starts, try_others_results, keep,
                             .slow = problem->fine.n_tiles * (size_t)cmx_n_branches(plan) >
                                     TILES_WORTH_THREADS};
    searching s = {problem, hints,
                   cmx_pool_alloc(pool, (size_t)cmx_n_branches(plan), sizeof *s.branches),
                   cmx_pool_alloc(pool, cmx_most_candidates(plan), sizeof *s.fits)};

    *search =
        (cmx_search){cmx_empty_selection(plan, problem->exact.total, problem->scale, pool), s.fits};
    if (pool->failed)
        return false;
    for (int i = 0; i < cmx_n_branches(plan); i++)
        s.branches[i].fit.height.loglik = -INFINITY;
    cmx_search_levels(&searcher, &s, plan, first_level(problem, plan), &search->selection);
    cmx_pool_release(pool, s.branches);
    return true;
}

void cmx_polish_choice(const cmx_problem *problem, const cmx_plan *plan, cmx_search *search)
{
    cmx_selection *selection = &search->selection;
    size_t chosen = selection->best;
    cmx_fit *fit = &search->fits[chosen];
    cmx_model model = cmx_candidate_model(problem, plan, &selection->candidates[chosen]);
    bool had_converged = fit->converged;

    cmx_finish(&problem->fine, &model, fit, 1e-9);
    fit->converged |= had_converged;
    if (problem->fine.tiles != problem->exact.tiles)
        fit->height.loglik = cmx_loglik(&problem->exact, &fit->mixture);
    selection->candidates[chosen] = cmx_describe_fit(problem, &model, fit);
    cmx_rank(selection, plan);
    selection->best = chosen;
}

typedef struct {
    const cmx_problem *problem;
    const cmx_plan *plan;
    cmx_search *search;
} polishing;

static void polish(void *context)
{
    const polishing *p = context;

    cmx_polish_choice(p->problem, p->plan, p->search);
}

void cmx_search_polish(const cmx_problem *problem, const cmx_plan *plan, cmx_search *search)
{
    cmx_polish_winner(polish, &(polishing){problem, plan, search}, plan, &search->selection);
}
