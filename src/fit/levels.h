/* The outline of a search, for one trait or several. Each family and spread is a branch, and each
 * number of cohorts a level. A level takes two rounds: first the branches try starts of their own,
 * then each other's results. A round reads only what earlier rounds wrote, so threads cannot change
 * the outcome. */
#ifndef CMX_FIT_LEVELS_H
#define CMX_FIT_LEVELS_H

#include "base/pool.h"
#include "fit/selection.h"

/* For a number of cohorts that the user named; that may win; and that is far behind. */
typedef enum { CMX_THOROUGH, CMX_USUAL, CMX_BRIEF, CMX_N_DILIGENCES } cmx_diligence;

typedef struct {
    const cmx_plan *plan;
    const cmx_selection *selection; /* of the levels below */
    int k, n_branches;
    cmx_diligence diligence;
    void *context; /* the searcher's own */
} cmx_level;

typedef struct {
    void (*begin)(const cmx_level *level, int branch);
    void (*try_own_starts)(const cmx_level *level, int branch);
    void (*try_others_results)(const cmx_level *level, int branch);
    /* Stores the branch's fit as candidate number `index`, and describes it. False if it has none.
     */
    bool (*keep)(const cmx_level *level, int branch, size_t index, cmx_candidate *candidate);
    bool slow; /* a round takes long enough to be worth waking other threads for */
} cmx_searcher;

static inline int cmx_n_branches(const cmx_plan *plan)
{
    return plan->n_families * plan->n_spreads;
}

/* A branch's place among the plan's families. */
static inline int cmx_branch_family(const cmx_plan *plan, int branch)
{
    return branch % plan->n_families;
}

static inline cmx_spread cmx_branch_spread(const cmx_plan *plan, int branch)
{
    return plan->spreads[branch / plan->n_families];
}

static inline size_t cmx_most_candidates(const cmx_plan *plan)
{
    return (size_t)cmx_n_branches(plan) * CMX_MAX_COHORTS;
}

/* An empty selection, for `animals` that are `scale` to a count. Without memory it marks the pool.
 */
cmx_selection cmx_empty_selection(const cmx_plan *plan, double animals, double scale,
                                  cmx_pool *pool);

/* Fills and ranks the selection, from `first_k` cohorts up until more stop helping. */
void cmx_search_levels(const cmx_searcher *searcher, void *context, const cmx_plan *plan,
                       int first_k, cmx_selection *selection);

/* Has `polish` take the choice to full precision. A rival that then comes first takes its place,
 * and is polished in turn. */
void cmx_polish_winner(void (*polish)(void *context), void *context, const cmx_plan *plan,
                       cmx_selection *selection);

#endif
