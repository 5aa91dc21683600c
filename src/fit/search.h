/* Fits every candidate model of one trait, from one cohort upward. */
#ifndef CMX_FIT_SEARCH_H
#define CMX_FIT_SEARCH_H

#include "fit/climb.h"
#include "fit/problem.h"
#include "fit/selection.h"

typedef struct {
    cmx_selection selection;
    cmx_fit *fits; /* one per candidate */
} cmx_search;

/* Mixtures from elsewhere, tried as further starts for their own number of cohorts. */
typedef struct {
    const cmx_mixture *mixtures;
    size_t n;
} cmx_hints;

/* Fits and ranks the plan's models. Those that the sample is too small for are left out, so there
 * may be none. The result does not depend on the number of threads. False without memory. */
bool cmx_search_models(const cmx_problem *problem, const cmx_plan *plan, cmx_hints hints,
                       cmx_pool *pool, cmx_search *search);

cmx_model cmx_candidate_model(const cmx_problem *problem, const cmx_plan *plan,
                              const cmx_candidate *candidate);

/* A fit as a candidate, not yet ranked. */
cmx_candidate cmx_describe_fit(const cmx_problem *problem, const cmx_model *model,
                               const cmx_fit *fit);

/* Takes the chosen fit to full precision, with its log-likelihood from the exact classes. It stays
 * the choice. */
void cmx_polish_choice(const cmx_problem *problem, const cmx_plan *plan, cmx_search *search);

/* The same, but a rival that then comes first takes its place, and is polished in turn. */
void cmx_search_polish(const cmx_problem *problem, const cmx_plan *plan, cmx_search *search);

#endif
