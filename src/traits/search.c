/* The search for several traits. It works on a thinned cloud, and finishes on all the animals. */
#include "traits/search.h"

#include "base/random.h"
#include "base/vector.h"
#include "fit/levels.h"
#include "traits/em.h"
#include "traits/starts.h"

#include <math.h>

enum { MOST_RUNNERS = 8, POINTS_PER_TRAIT = 256, STREAMS_PER_LEVEL = 12 };

typedef struct {
    int random_splits; /* of each group, beside the one along its longest axis */
    int random_starts, swaps, first_steps, runners;
    double tolerance; /* per animal */
} pace;

static const pace paces[CMX_N_DILIGENCES] = {
    [CMX_THOROUGH] = {8, 60, 48, 19, MOST_RUNNERS, 1e-7},
    [CMX_USUAL] = {1, 5, 4, 7, 2, 1e-5},
    [CMX_BRIEF] = {0, 0, 0, 1, 1, 1e-4},
};

typedef struct {
    const cmx_cloud *cloud, *thinned;
    cmx_spread spread;
    bool possible, has_parent;
    cmx_groups parent, found; /* whitened; `found` is the first round's, with k 0 if it has none */
    cmx_em_state runners[MOST_RUNNERS], best;
    int n_runners;
    cmx_random random;
} branch;

typedef struct {
    const branch *found_by;
    cmx_em_state state;
} kept_fit;

typedef struct {
    branch *branches;
    kept_fit *fits; /* of the candidates */
    double scale;
    cmx_selection *selection;
    cmx_groups *chosen;
} searching;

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

static void enter(const cmx_level *level, branch *own, const cmx_groups *start)
{
    cmx_em_state state;
    int worst = 0;

    cmx_em_state_from(own->thinned, start, &state);
    cmx_em_run(own->thinned, own->spread, paces[level->diligence].first_steps, 0.01, &state);
    for (int i = 0; i < own->n_runners; i++) {
        if (fabs(own->runners[i].loglik - state.loglik) < 0.01)
            return;
        if (is_better(&own->runners[worst], &own->runners[i]))
            worst = i;
    }
    if (own->n_runners < paces[level->diligence].runners)
        own->runners[own->n_runners++] = state;
    else if (is_better(&state, &own->runners[worst]))
        own->runners[worst] = state;
}

static void run(const cmx_level *level, branch *own)
{
    for (cmx_em_state *state = own->runners; state < own->runners + own->n_runners; state++) {
        cmx_em_run(own->thinned, own->spread, 150,
                   10 * paces[level->diligence].tolerance * own->cloud->total, state);
        if (is_better(state, &own->best))
            own->best = *state;
    }
    own->n_runners = 0;
}

static void try_own_starts(const cmx_level *level, int index)
{
    const searching *s = level->context;
    branch *own = &s->branches[index];
    cmx_groups start;
    const gsl_rng *rng =
        cmx_random_start(&own->random, level->plan->seed,
                         (uint32_t)(level->k * STREAMS_PER_LEVEL) + (uint32_t)index);
    if (!own->possible)
        return;

    if (!own->has_parent) {
        cmx_groups_start_first(own->cloud, &start);
        if (start.k == level->k)
            enter(level, own, &start);
    }
    /* One group has no longest axis in whitened space, so it gets more random ones. */
    int splits = (paces[level->diligence].random_splits + 1) * (level->k == 2 ? 3 : 1);
    for (int i = 0; own->has_parent && i < splits * own->parent.k; i++) {
        start = own->parent;
        cmx_groups_start_split(&start, i % start.k, i < start.k ? NULL : rng);
        enter(level, own, &start);
    }
    for (int i = 0;
         level->k > 1 && own->cloud->n_groups == 0 && i < paces[level->diligence].random_starts;
         i++) {
        cmx_groups_start_random(own->thinned, level->k, rng, &start);
        enter(level, own, &start);
    }
    run(level, own);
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
static void enter_swaps(const cmx_level *level, branch *own, const gsl_rng *rng)
{
    cmx_groups best;

    cmx_em_groups(own->thinned, own->spread, &own->best, &best);
    for (int i = 0; i < paces[level->diligence].swaps; i++) {
        cmx_groups start = best;
        int dropped = i % best.k;
        if (start.groups[dropped].label)
            continue;

        start.groups[dropped] = start.groups[--start.k];
        cmx_groups_start_split(&start, i / best.k % start.k, rng);
        enter(level, own, &start);
    }
}

static void try_others_results(const cmx_level *level, int index)
{
    const searching *s = level->context;
    branch *own = &s->branches[index];
    if (!own->possible)
        return;

    for (const branch *other = s->branches;
         level->diligence != CMX_BRIEF && other < s->branches + level->n_branches; other++)
        if (other != own && other->found.k > 1) {
            cmx_groups start = other->found;

            translate(other->cloud, own->cloud, &start);
            enter(level, own, &start);
        }
    run(level, own);
    if (level->k > 1 && isfinite(own->best.loglik)) {
        enter_swaps(level, own, &own->random.gsl);
        run(level, own);
    }
    if (level->k >= level->plan->k_least && isfinite(own->best.loglik))
        cmx_em_run(own->cloud, own->spread, 300,
                   paces[level->diligence].tolerance * own->cloud->total, &own->best);
}

static cmx_candidate describe(const branch *own, const cmx_em_state *state, double scale)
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

static void begin(const cmx_level *level, int index)
{
    const searching *s = level->context;
    branch *own = &s->branches[index];
    const cmx_cloud *cloud = own->cloud;

    own->has_parent = own->possible && isfinite(own->best.loglik);
    if (own->has_parent)
        cmx_em_groups(cloud, own->spread, &own->best, &own->parent);
    own->found.k = 0;
    own->best.loglik = -INFINITY;
    own->possible = parameters_of(own->spread, level->k, cloud->d) < cloud->total * cloud->d / 2 &&
                    (size_t)level->k < cloud->n_points;
}

static bool keep(const cmx_level *level, int index, size_t place, cmx_candidate *candidate)
{
    const searching *s = level->context;
    const branch *own = &s->branches[index];

    if (!isfinite(own->best.loglik))
        return false;
    s->fits[place] = (kept_fit){own, own->best};
    *candidate = describe(own, &own->best, s->scale);
    return true;
}

static void leave_whitened_space(const cmx_cloud *cloud, cmx_spread spread,
                                 const cmx_em_state *state, cmx_groups *groups)
{
    cmx_em_groups(cloud, spread, state, groups);
    for (int j = 0; j < groups->k; j++)
        groups->groups[j] = cmx_unwhiten(cloud, &groups->groups[j]);
}

static void polish(void *context)
{
    const searching *s = context;
    kept_fit *fit = &s->fits[s->selection->best];
    const branch *own = fit->found_by;

    cmx_em_run(own->cloud, own->spread, 3000, 1e-10 * own->cloud->total, &fit->state);
    s->selection->candidates[s->selection->best] = describe(own, &fit->state, s->scale);
    leave_whitened_space(own->cloud, own->spread, &fit->state, s->chosen);
    cmx_groups_sort(s->chosen);
}

bool cmx_search_groups(const cmx_cloud *clouds, double scale, const cmx_plan *plan, cmx_pool *pool,
                       cmx_selection *selection, cmx_groups *chosen)
{
    static const cmx_searcher searcher = {begin, try_own_starts, try_others_results, keep, true};
    searching s = {cmx_pool_alloc(pool, (size_t)cmx_n_branches(plan), sizeof *s.branches),
                   cmx_pool_alloc(pool, cmx_most_candidates(plan), sizeof *s.fits), scale,
                   selection, chosen};
    cmx_cloud thinned[CMX_N_FAMILIES];

    *selection = cmx_empty_selection(plan, clouds->total, scale, pool);
    for (int f = 0; f < plan->n_families; f++)
        cmx_cloud_thin(&thinned[f], &clouds[f], (size_t)clouds->d * POINTS_PER_TRAIT, pool);
    if (pool->failed)
        return false;
    for (int i = 0; i < cmx_n_branches(plan); i++) {
        s.branches[i].cloud = &clouds[cmx_branch_family(plan, i)];
        s.branches[i].thinned = &thinned[cmx_branch_family(plan, i)];
        s.branches[i].spread = cmx_branch_spread(plan, i);
    }
    cmx_search_levels(&searcher, &s, plan, cmx_max_int(clouds->n_groups, 1), selection);
    cmx_polish_winner(polish, &s, plan, selection);
    return true;
}

bool cmx_refit_groups(const cmx_cloud *cloud, cmx_spread spread, cmx_groups *groups, double *loglik)
{
    cmx_em_state state;

    for (int j = 0; j < groups->k; j++)
        groups->groups[j] = cmx_whiten(cloud, &groups->groups[j]);
    cmx_em_state_from(cloud, groups, &state);
    cmx_em_run(cloud, spread, 600, 1e-3, &state);
    leave_whitened_space(cloud, spread, &state, groups);
    if (loglik)
        *loglik = state.loglik;
    return state.converged;
}
