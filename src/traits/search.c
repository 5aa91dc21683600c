/* As for one trait, each number of groups takes two rounds: first each model's own starts, then
 * the results of the other models. */
#include "traits/search.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/vector.h"
#include "traits/em.h"
#include "traits/starts.h"

#include <math.h>

enum { MOST_RUNNERS = 8, POINTS_PER_TRAIT = 256 };

typedef struct {
    int random_splits; /* of each group, beside the one along its longest axis */
    int random_starts, swaps, first_steps, runners;
    double tolerance; /* per animal */
} diligence;

/* For a number of groups that the user named; that may win; and that is far behind. */
static const diligence thorough = {8, 60, 48, 19, MOST_RUNNERS, 1e-7};
static const diligence usual = {1, 5, 4, 7, 2, 1e-5};
static const diligence brief = {0, 0, 0, 1, 1, 1e-4};

typedef struct {
    const cmx_cloud *cloud, *thinned;
    cmx_spread spread;
    bool possible, has_parent;
    cmx_groups parent, found; /* whitened; `found` is the first round's, with k 0 if it has none */
    cmx_em_state runners[MOST_RUNNERS], best;
    int n_runners;
    cmx_random random;
} lane;

typedef struct {
    const cmx_plan *plan;
    const diligence *diligence;
    int k, n_lanes;
    lane *lanes;
} level;

static int parameters_of(cmx_spread spread, int k, int d)
{
    int matrix = d * (d + 1) / 2;

    return k - 1 + k * d +
           (spread == CMX_UNEQUAL ? k * matrix : matrix + (spread == CMX_PROPORTIONAL) * (k - 1));
}

/* A group squeezed onto a plane has a high likelihood, but is no group. */
static bool is_better(const cmx_em_state *a, const cmx_em_state *b)
{
    if (!isfinite(a->loglik) || !isfinite(b->loglik) || a->collapsed == b->collapsed)
        return a->loglik > b->loglik;
    return b->collapsed;
}

static void enter(const level *lv, lane *own, const cmx_groups *start)
{
    cmx_em_state state;
    int worst = 0;

    cmx_em_state_from(own->thinned, start, &state);
    cmx_em_run(own->thinned, own->spread, lv->diligence->first_steps, 0.01, &state);
    for (int i = 0; i < own->n_runners; i++) {
        if (fabs(own->runners[i].loglik - state.loglik) < 0.01)
            return;
        if (is_better(&own->runners[worst], &own->runners[i]))
            worst = i;
    }
    if (own->n_runners < lv->diligence->runners)
        own->runners[own->n_runners++] = state;
    else if (is_better(&state, &own->runners[worst]))
        own->runners[worst] = state;
}

static void run(const level *lv, lane *own)
{
    for (cmx_em_state *state = own->runners; state < own->runners + own->n_runners; state++) {
        cmx_em_run(own->thinned, own->spread, 150,
                   10 * lv->diligence->tolerance * own->cloud->total, state);
        if (is_better(state, &own->best))
            own->best = *state;
    }
    own->n_runners = 0;
}

static void first_round(void *context, size_t index)
{
    const level *lv = context;
    lane *own = &lv->lanes[index];
    cmx_groups start;
    const gsl_rng *rng = cmx_random_start(&own->random, lv->plan->seed,
                                          (uint32_t)(lv->k * CMX_MAX_MODELS) + (uint32_t)index);
    if (!own->possible)
        return;

    if (!own->has_parent) {
        cmx_groups_start_first(own->cloud, &start);
        if (start.k == lv->k)
            enter(lv, own, &start);
    }
    /* One group has no longest axis in whitened space, so it gets more random ones. */
    int splits = (lv->diligence->random_splits + 1) * (lv->k == 2 ? 3 : 1);
    for (int i = 0; own->has_parent && i < splits * own->parent.k; i++) {
        start = own->parent;
        cmx_groups_start_split(&start, i % start.k, i < start.k ? NULL : rng);
        enter(lv, own, &start);
    }
    for (int i = 0; lv->k > 1 && own->cloud->n_groups == 0 && i < lv->diligence->random_starts;
         i++) {
        cmx_groups_start_random(own->thinned, lv->k, rng, &start);
        enter(lv, own, &start);
    }
    run(lv, own);
    if (isfinite(own->best.loglik))
        cmx_em_groups(own->thinned, own->spread, &own->best, &own->found);
}

/* Carries groups from one family's whitened space to another's. */
static void translate(const cmx_cloud *from, const cmx_cloud *to, cmx_groups *groups)
{
    for (int j = 0; from != to && j < groups->k; j++) {
        groups->groups[j] = cmx_unwhiten(from, &groups->groups[j]);
        cmx_group in_units = cmx_group_in_units(groups, j);
        cmx_group own = cmx_group_from_units(to->family, to->d, &in_units);
        groups->groups[j] = cmx_whiten(to, &own);
    }
}

/* Leaves a local maximum by giving up one group and splitting another (Ueda and others 2000). */
static void enter_swaps(const level *lv, lane *own, const gsl_rng *rng)
{
    cmx_groups best;

    cmx_em_groups(own->thinned, own->spread, &own->best, &best);
    for (int i = 0; i < lv->diligence->swaps; i++) {
        cmx_groups start = best;
        int dropped = i % best.k;
        if (start.groups[dropped].label)
            continue;

        start.groups[dropped] = start.groups[--start.k];
        cmx_groups_start_split(&start, i / best.k % start.k, rng);
        enter(lv, own, &start);
    }
}

static void second_round(void *context, size_t index)
{
    const level *lv = context;
    lane *own = &lv->lanes[index];
    if (!own->possible)
        return;

    for (const lane *other = lv->lanes; lv->diligence != &brief && other < lv->lanes + lv->n_lanes;
         other++)
        if (other != own && other->found.k > 1) {
            cmx_groups start = other->found;

            translate(other->cloud, own->cloud, &start);
            enter(lv, own, &start);
        }
    run(lv, own);
    if (lv->k > 1 && isfinite(own->best.loglik)) {
        enter_swaps(lv, own, &own->random.gsl);
        run(lv, own);
    }
    if (lv->k >= lv->plan->k_least && isfinite(own->best.loglik))
        cmx_em_run(own->cloud, own->spread, 300, lv->diligence->tolerance * own->cloud->total,
                   &own->best);
}

static cmx_candidate describe(const lane *own, const cmx_em_state *state, double scale)
{
    cmx_groups white;
    cmx_candidate candidate = {.family = own->cloud->family,
                               .spread = own->spread,
                               .k = state->k,
                               .df = parameters_of(own->spread, state->k, own->cloud->d),
                               .loglik = state->loglik / scale,
                               .log_certainty = state->log_certainty / scale,
                               .least_share = 1,
                               .least_separation = INFINITY,
                               .converged = state->converged,
                               .shape = state->collapsed ? CMX_COLLAPSED : CMX_SOUND};
    /* A group needs a few animals for each trait whose spread is its own. */
    int needs = own->spread == CMX_UNEQUAL ? own->cloud->d : 1;

    cmx_em_groups(own->cloud, own->spread, state, &white);
    for (int j = 0; j < white.k; j++) {
        if (white.groups[j].label)
            continue;
        candidate.least_share = cmx_min(candidate.least_share, white.groups[j].weight / needs);
        for (int other = 0; other < white.k; other++)
            if (other != j && cmx_is_too_close(cmx_group_separation(&white, j, other)))
                candidate.shape = CMX_TOO_CLOSE;
    }
    return candidate;
}

static void start_level(level *lv, const cmx_selection *selection)
{
    const cmx_plan *plan = lv->plan;

    lv->diligence = lv->k == plan->k_least && lv->k == plan->k_most ? &thorough
                    : selection->n > 0 && lv->k > selection->candidates[selection->lowest].k + 2
                        ? &brief
                        : &usual;
    for (lane *own = lv->lanes; own < lv->lanes + lv->n_lanes; own++) {
        own->has_parent = own->possible && isfinite(own->best.loglik);
        if (own->has_parent)
            cmx_em_groups(own->cloud, own->spread, &own->best, &own->parent);
        own->found.k = 0;
        own->best.loglik = -INFINITY;
        own->possible = parameters_of(own->spread, lv->k, own->cloud->d) <
                            own->cloud->total * own->cloud->d / 2 &&
                        (size_t)lv->k < own->cloud->n_points;
    }
}

static void leave_whitened_space(const cmx_cloud *cloud, cmx_spread spread,
                                 const cmx_em_state *state, cmx_groups *groups)
{
    cmx_em_groups(cloud, spread, state, groups);
    for (int j = 0; j < groups->k; j++)
        groups->groups[j] = cmx_unwhiten(cloud, &groups->groups[j]);
}

bool cmx_search_groups(const cmx_cloud *clouds, double scale, const cmx_plan *plan, cmx_pool *pool,
                       cmx_selection *selection, cmx_groups *chosen)
{
    level lv = {plan, .n_lanes = plan->n_families * plan->n_spreads};
    size_t room = (size_t)lv.n_lanes * CMX_MAX_COHORTS;
    cmx_cloud thinned[CMX_N_FAMILIES];
    cmx_em_state *states = cmx_pool_alloc(pool, room, sizeof *states);
    int lane_of[CMX_MAX_CANDIDATES];

    *selection = (cmx_selection){.candidates = cmx_pool_alloc(pool, room, sizeof(cmx_candidate)),
                                 .n_fitted = clouds->total / scale,
                                 .n_effective = clouds->total};
    lv.lanes = cmx_pool_alloc(pool, (size_t)lv.n_lanes, sizeof *lv.lanes);
    for (int f = 0; f < plan->n_families; f++)
        cmx_cloud_thin(&thinned[f], &clouds[f], (size_t)clouds->d * POINTS_PER_TRAIT, pool);
    if (pool->failed)
        return false;

    for (int i = 0; i < lv.n_lanes; i++) {
        lv.lanes[i].cloud = &clouds[i % plan->n_families];
        lv.lanes[i].thinned = &thinned[i % plan->n_families];
        lv.lanes[i].spread = plan->spreads[i / plan->n_families];
    }
    for (lv.k = clouds->n_groups ? clouds->n_groups : 1; cmx_worth_trying(selection, plan, lv.k);
         lv.k++) {
        start_level(&lv, selection);
        cmx_parallel((size_t)lv.n_lanes, first_round, &lv);
        cmx_parallel((size_t)lv.n_lanes, second_round, &lv);
        for (int i = 0; lv.k >= plan->k_least && i < lv.n_lanes; i++)
            if (isfinite(lv.lanes[i].best.loglik)) {
                lane_of[selection->n] = i;
                states[selection->n] = lv.lanes[i].best;
                selection->candidates[selection->n++] =
                    describe(&lv.lanes[i], &lv.lanes[i].best, scale);
                cmx_rank(selection, plan);
            }
    }

    for (size_t polished = SIZE_MAX; selection->n > 0 && polished != selection->best;
         cmx_rank(selection, plan)) {
        polished = selection->best;
        const lane *own = &lv.lanes[lane_of[polished]];

        cmx_em_run(own->cloud, own->spread, 3000, 1e-10 * own->cloud->total, &states[polished]);
        selection->candidates[polished] = describe(own, &states[polished], scale);
        leave_whitened_space(own->cloud, own->spread, &states[polished], chosen);
        cmx_groups_sort(chosen);
    }
    return true;
}

bool cmx_refit_groups(const cmx_cloud *cloud, cmx_spread spread, cmx_groups *groups)
{
    cmx_em_state state;

    for (int j = 0; j < groups->k; j++)
        groups->groups[j] = cmx_whiten(cloud, &groups->groups[j]);
    cmx_em_state_from(cloud, groups, &state);
    cmx_em_run(cloud, spread, 600, 1e-3, &state);
    leave_whitened_space(cloud, spread, &state, groups);
    return state.converged;
}
