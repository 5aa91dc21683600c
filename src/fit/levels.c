#include "fit/levels.h"

#include "base/parallel.h"

/* A level this far above the best so far is unlikely to win. */
enum { LEVELS_IN_REACH = 2 };

typedef struct {
    const cmx_level *level;
    void (*work)(const cmx_level *level, int branch);
} search_round;

cmx_selection cmx_empty_selection(const cmx_plan *plan, double animals, double scale,
                                  cmx_pool *pool)
{
    return (cmx_selection){cmx_pool_alloc(pool, cmx_most_candidates(plan), sizeof(cmx_candidate)),
                           .n_fitted = animals / scale, .n_effective = animals};
}

static cmx_diligence diligence_for(const cmx_selection *selection, const cmx_plan *plan, int k)
{
    if (k == plan->k_least && k == plan->k_most)
        return CMX_THOROUGH;
    if (selection->n > 0 && k > selection->candidates[selection->lowest].k + LEVELS_IN_REACH)
        return CMX_BRIEF;
    return CMX_USUAL;
}

/* The branches with most parameters come last, and should start first. */
static void run_branch(void *context, size_t index)
{
    const search_round *round = context;

    round->work(round->level, round->level->n_branches - 1 - (int)index);
}

static void run_round(search_round round, bool threaded)
{
    size_t n = (size_t)round.level->n_branches;

    if (threaded)
        cmx_parallel(n, run_branch, &round);
    for (size_t i = 0; !threaded && i < n; i++)
        run_branch(&round, i);
}

void cmx_search_levels(const cmx_searcher *searcher, void *context, const cmx_plan *plan,
                       int first_k, cmx_selection *selection)
{
    cmx_level level = {plan, selection, first_k, cmx_n_branches(plan), .context = context};

    for (; cmx_worth_trying(selection, plan, level.k); level.k++) {
        level.diligence = diligence_for(selection, plan, level.k);
        for (int branch = 0; branch < level.n_branches; branch++)
            searcher->begin(&level, branch);

        bool threaded = searcher->slow || (level.diligence == CMX_THOROUGH && level.k > 1);
        run_round((search_round){&level, searcher->try_own_starts}, threaded);
        run_round((search_round){&level, searcher->try_others_results}, threaded);

        /* Levels below the plan's only supply starts. */
        for (int branch = 0; level.k >= plan->k_least && branch < level.n_branches; branch++)
            if (searcher->keep(&level, branch, selection->n, &selection->candidates[selection->n]))
                selection->n++;
        if (selection->n > 0)
            cmx_rank(selection, plan);
    }
}

void cmx_polish_winner(void (*polish)(void *context), void *context, const cmx_plan *plan,
                       cmx_selection *selection)
{
    for (size_t polished = SIZE_MAX; selection->n > 0 && polished != selection->best;) {
        polished = selection->best;
        polish(context);
        cmx_rank(selection, plan);
    }
}
