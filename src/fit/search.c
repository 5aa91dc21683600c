/* Each number of cohorts is one level, searched in two rounds. First the models of the leading
 * family try starts of their own. Then every model tries the others' results and finishes.
 * A round reads only what earlier rounds wrote, so threads cannot change the outcome. */
#include "fit/search.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/vector.h"
#include "fit/race.h"
#include "fit/starts.h"
#include "model/goodness.h"

#include <math.h>

/* How hard a level is searched. */
typedef struct {
    cmx_pace pace;
    int random_starts;
    bool all_lead; /* every family tries all the starts */
} diligence;

/* For a number of cohorts that the user named; that may win; and that is far behind. */
static const diligence thorough = {{5, 14, 10, 4, 0.005}, 16, true};
static const diligence usual = {{2, 2, 3, 1, 0.1}, 0, false};
static const diligence brief = {{2, 2, 1, 1, 0.5}, 0, false};

/* One family and spread, followed up the levels. */
typedef struct {
    cmx_race race;
    cmx_fit parent, fit; /* at the level below, and at this one */
    cmx_mixture found;   /* in the first round; k is 0 if nothing was */
    cmx_candidate candidate;
    bool leads, possible;
} lane;

typedef struct {
    const cmx_problem *problem;
    const cmx_plan *plan;
    cmx_hints hints;
    const cmx_selection *selection; /* of the levels below */
    const diligence *diligence;
    int k, n_lanes;
    lane *lanes;
} level;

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
                       .limits = problem->limits};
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

/* Known animals give their labels to the cohorts of a start, in order of size. */
static void enter(lane *own, cmx_mixture start)
{
    const cmx_problem *problem = own->race.problem;

    if (problem->sample.known) {
        cmx_mixture known = cmx_start_known(problem);
        int at = 0, labelled = 0;

        for (int j = 0; j < start.k; j++)
            labelled += start.cohorts[j].label > 0;
        for (int g = 0; labelled == 0 && g < known.k; g++, at++) {
            while (start.k - at > known.k - g &&
                   start.cohorts[at].mean + start.cohorts[at + 1].mean < 2 * known.cohorts[g].mean)
                at++;
            start.cohorts[at].label = known.cohorts[g].label;
        }
    }
    cmx_race_enter(&own->race, &start);
}

static void enter_children(const level *lv, lane *own)
{
    const cmx_mixture *parent = &own->parent.mixture;
    if (!isfinite(own->parent.loglik))
        return;

    for (int j = 0; j < parent->k; j++)
        enter(own, cmx_start_split(parent, j));
    if (!own->leads)
        return;
    enter(own, cmx_start_in_tail(lv->problem, parent, true));
    enter(own, cmx_start_in_tail(lv->problem, parent, false));
    for (int reach = lv->diligence != &thorough; reach < (lv->diligence == &thorough ? 4 : 2);
         reach++)
        enter(own, cmx_start_at_bump(lv->problem, parent, reach));
}

static void enter_fresh(const level *lv, lane *own)
{
    const cmx_problem *problem = lv->problem;
    if (problem->sample.known && lv->k == problem->sample.n_groups)
        enter(own, cmx_start_known(problem));
    enter(own, cmx_start_spaced(problem, lv->k, 0.5));
    if (lv->k == 1 || lv->diligence == &brief)
        return;

    enter(own, cmx_start_spaced(problem, lv->k, 0));
    enter(own, cmx_start_spaced(problem, lv->k, 1));
    cmx_random random;
    uint32_t stream = (uint32_t)(lv->k * CMX_N_SPREADS) + own->race.model.spread;
    const gsl_rng *rng = cmx_random_start(&random, lv->plan->seed, stream);
    for (int i = 0; i < lv->diligence->random_starts; i++)
        enter(own, cmx_start_random(problem, lv->k, rng));
}

static void enter_users_start(const level *lv, lane *own)
{
    cmx_mixture start = cmx_start_at(lv->problem, lv->plan->start, lv->k);

    for (int narrowing = 0; narrowing < 2; narrowing++) {
        enter(own, start);
        for (int j = 0; j < start.k; j++)
            start.cohorts[j].sd /= 2;
    }
}

static void first_round(void *context, size_t index)
{
    const level *lv = context;
    lane *own = &lv->lanes[index];
    if (!own->possible || !own->leads)
        return;

    if (lv->plan->n_start > 0) {
        enter_users_start(lv, own);
    } else {
        enter_children(lv, own);
        enter_fresh(lv, own);
    }
    for (size_t i = 0; i < lv->hints.n; i++)
        if (lv->hints.mixtures[i].k == lv->k)
            enter(own, lv->hints.mixtures[i]);
    cmx_race_run(&own->race);
    if (own->race.n_maxima > 0)
        own->found = own->race.maxima[0].mixture;
}

static cmx_candidate describe(const cmx_problem *problem, const cmx_model *model,
                              const cmx_fit *fit)
{
    const cmx_grid *grid = &problem->fine;
    cmx_candidate candidate = {.family = model->family,
                               .spread = model->spread,
                               .k = model->k,
                               .df = cmx_model_df(model),
                               .loglik = fit->loglik / problem->scale,
                               .log_certainty =
                                   cmx_log_certainty(grid, &fit->mixture) / problem->scale,
                               .least_share = 1,
                               .least_separation = INFINITY,
                               .converged = fit->converged,
                               .shape = cmx_flaw_of(model, &fit->mixture, &grid->gear)};
    cmx_density density;
    double shares[CMX_MAX_COHORTS];

    cmx_density_init(&density, &fit->mixture);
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

static void second_round(void *context, size_t index)
{
    const level *lv = context;
    /* The lanes with most parameters come last, and should start first. */
    lane *own = &lv->lanes[(size_t)lv->n_lanes - 1 - index];
    if (!own->possible)
        return;

    for (const lane *other = lv->lanes; other < lv->lanes + lv->n_lanes; other++)
        if (other != own && other->found.k > 0)
            enter(own, other->found);
    if (!own->leads)
        enter_children(lv, own);
    cmx_race_run(&own->race);

    if (lv->k < lv->plan->k_least) {
        if (own->race.n_maxima > 0)
            own->fit = own->race.maxima[0];
        return;
    }
    own->fit = cmx_race_finish(
        &own->race, cmx_loglik_to_contend(lv->selection, cmx_model_df(&own->race.model)));
    if (isfinite(own->fit.loglik))
        own->candidate = describe(lv->problem, &own->race.model, &own->fit);
}

static void start_level(level *lv)
{
    const cmx_plan *plan = lv->plan;

    for (int i = 0; i < lv->n_lanes; i++) {
        lane *own = &lv->lanes[i];
        int spread = i / plan->n_families, family = i % plan->n_families;
        cmx_model model =
            model_for(lv->problem, plan, plan->families[family], plan->spreads[spread], lv->k);

        cmx_race_init(&own->race, lv->problem, &model, lv->diligence->pace);
        own->parent = own->fit;
        own->fit.loglik = -INFINITY;
        own->found.k = 0;
        own->leads = family == 0 || lv->diligence->all_lead || lv->k == 1;
        own->possible = sample_supports(lv->problem, &model);
    }
}

static void record_level(const level *lv, cmx_search *search)
{
    cmx_selection *selection = &search->selection;

    for (int i = 0; i < lv->n_lanes && lv->k >= lv->plan->k_least; i++)
        if (isfinite(lv->lanes[i].fit.loglik)) {
            search->fits[selection->n] = lv->lanes[i].fit;
            selection->candidates[selection->n++] = lv->lanes[i].candidate;
        }
    if (selection->n > 0)
        cmx_rank(selection, lv->plan);
}

static const diligence *diligence_for(const cmx_selection *selection, const cmx_plan *plan, int k)
{
    if (k == plan->k_least && k == plan->k_most)
        return &thorough;
    return selection->n > 0 && k > selection->candidates[selection->lowest].k + 2 ? &brief : &usual;
}

bool cmx_search_models(const cmx_problem *problem, const cmx_plan *plan, cmx_hints hints,
                       cmx_pool *pool, cmx_search *search)
{
    level lv = {problem, plan, hints, &search->selection,
                .n_lanes = plan->n_families * plan->n_spreads};
    size_t room = (size_t)lv.n_lanes * CMX_MAX_COHORTS;
    cmx_selection *selection = &search->selection;

    *selection = (cmx_selection){.n_fitted = problem->exact.total / problem->scale,
                                 .n_effective = problem->exact.total};
    selection->candidates = cmx_pool_alloc(pool, room, sizeof *selection->candidates);
    search->fits = cmx_pool_alloc(pool, room, sizeof *search->fits);
    lv.lanes = cmx_pool_alloc(pool, (size_t)lv.n_lanes, sizeof *lv.lanes);
    if (pool->failed)
        return false;

    for (int i = 0; i < lv.n_lanes; i++)
        lv.lanes[i].fit.loglik = -INFINITY;
    lv.k = plan->n_start > 0 ? plan->n_start : problem->sample.known ? problem->sample.n_groups : 1;
    for (; cmx_worth_trying(selection, plan, lv.k); lv.k++) {
        lv.diligence = diligence_for(selection, plan, lv.k);
        start_level(&lv);
        cmx_parallel((size_t)lv.n_lanes, first_round, &lv);
        cmx_parallel((size_t)lv.n_lanes, second_round, &lv);
        record_level(&lv, search);
    }
    cmx_pool_release(pool, lv.lanes);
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
        fit->loglik = cmx_loglik(&problem->exact, &fit->mixture);
    selection->candidates[chosen] = describe(problem, &model, fit);
    cmx_rank(selection, plan);
    selection->best = chosen;
}

void cmx_search_polish(const cmx_problem *problem, const cmx_plan *plan, cmx_search *search)
{
    size_t polished;

    do {
        polished = search->selection.best;
        cmx_polish_choice(problem, plan, search);
        cmx_rank(&search->selection, plan);
    } while (search->selection.best != polished);
}
