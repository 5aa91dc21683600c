/* Choosing among fitted models, of one trait or several. */
#ifndef CMX_FIT_SELECTION_H
#define CMX_FIT_SELECTION_H

#include "rules/plausible.h"

#include <stdint.h>

typedef enum { CMX_BIC, CMX_AIC, CMX_ICL, CMX_N_CRITERIA } cmx_criterion;

extern const char *const cmx_criterion_names[CMX_N_CRITERIA];
extern const char *const cmx_criterion_titles[CMX_N_CRITERIA];

enum {
    CMX_MAX_MODELS = CMX_N_FAMILIES * CMX_N_SPREADS,
    CMX_MAX_CANDIDATES = CMX_MAX_MODELS * CMX_MAX_COHORTS,
    CMX_MOST_UNASKED = 12, /* cohorts that are tried when the user gives no number */
};

/* Which models to try. */
typedef struct {
    const cmx_family *families[CMX_N_FAMILIES];
    cmx_spread spreads[CMX_N_SPREADS];
    int n_families, n_spreads;
    int k_least, k_most; /* k_most 0: until more cohorts stop helping */
    cmx_criterion criterion;
    cmx_spacing spacing;
    const cmx_fixed *fixed; /* or NULL */
    double start[CMX_MAX_COHORTS];
    int n_start;
    bool any_shape; /* flawed fits may win */
    uint32_t seed;
} cmx_plan;

typedef struct {
    const cmx_family *family;
    cmx_spread spread;
    int k, df;
    double loglik, log_certainty; /* in the user's counts */
    double least_share;           /* of the sample, in any one unlabelled cohort */
    double least_separation;      /* between unlabelled neighbours */
    double greatest_cv;           /* of an unlabelled cohort; 0 unless all sizes are positive */
    bool converged;
    bool contradicted; /* by known animals; it matters only where the user gave no count */
    cmx_flaw shape;
    /* Set by cmx_rank. */
    cmx_flaw flaw;
    double criteria[CMX_N_CRITERIA];
} cmx_candidate;

typedef struct {
    cmx_candidate *candidates; /* by rising k; room for CMX_MAX_CANDIDATES */
    size_t n;
    double n_fitted, n_effective;
    /* Set by cmx_rank. */
    cmx_criterion criterion;
    size_t best;   /* the choice */
    size_t lowest; /* the smallest criterion, flawed or not */
} cmx_selection;

/* Works out the criteria from the present n_effective, and chooses. There is a candidate. */
void cmx_rank(cmx_selection *selection, const cmx_plan *plan);

/* Whether to go on to k cohorts, when all fewer have been fitted and ranked. */
bool cmx_worth_trying(const cmx_selection *selection, const cmx_plan *plan, int k);

/* The log-likelihood, in animals, above which a fit with `df` parameters would be a close rival of
 * the present choice; -INFINITY if there is none yet. */
double cmx_loglik_to_contend(const cmx_selection *selection, int df);

/* How far a candidate's criterion lies above the choice's. */
double cmx_distance(const cmx_selection *selection, const cmx_candidate *candidate);

static inline const cmx_candidate *cmx_best(const cmx_selection *selection)
{
    return &selection->candidates[selection->best];
}

#endif
