/* The quantities that are reported for a fit, as one list. Standard errors, the bootstrap and the
 * sampler each give their uncertainty by evaluating the list at other mixtures. */
#ifndef CMX_INFER_TARGETS_H
#define CMX_INFER_TARGETS_H

#include "infer/cutoffs.h"
#include "infer/estimate.h"
#include "model/model.h"

enum { CMX_MAX_TARGETS = CMX_N_QUANTITIES * CMX_MAX_COHORTS + CMX_MAX_CUTOFFS + 2 };

/* In order: the weights, the means, the SDs, the cut-offs, and the values of growth. */
typedef struct {
    int k, n_cutoffs, n;
    int n_growth;         /* 2 for a curve's L∞ and K, 1 for Dyar's ratio, or 0 */
    const cmx_ages *ages; /* or NULL */
    int last_spaced;      /* the last cohort that is not a plus group */
    cmx_cutoff cutoffs[CMX_MAX_CUTOFFS];
} cmx_targets;

void cmx_targets_init(cmx_targets *targets, const cmx_model *model, const cmx_mixture *mixture,
                      cmx_interval span);

/* Makes them the targets of another model, in which cohort j has the number place[j]. */
void cmx_targets_move(cmx_targets *targets, const cmx_model *model, const int *place);

/* Adds Dyar's ratio, which a geometric model has anyway: the mean ratio of each mean to the last.
 */
void cmx_targets_add_ratio(cmx_targets *targets);

/* "linf" and "k", or "ratio". */
const char *cmx_growth_target_name(const cmx_targets *targets, int i);

/* Writes targets->n values; NaN for a cut-off that this mixture lacks. */
void cmx_targets_evaluate(const cmx_targets *targets, const cmx_mixture *mixture, double *values);

static inline int cmx_target_of(const cmx_targets *targets, cmx_quantity quantity, int j)
{
    return (int)quantity * targets->k + j;
}

static inline int cmx_target_of_cutoff(const cmx_targets *targets, int i)
{
    return CMX_N_QUANTITIES * targets->k + i;
}

/* The first value of growth. */
static inline int cmx_target_of_growth(const cmx_targets *targets)
{
    return targets->n - targets->n_growth;
}

/* Mixtures drawn by the bootstrap or the sampler, evenly thinned. */
typedef struct {
    cmx_mixture *mixtures;
    size_t n;
} cmx_draws;

enum { CMX_MOST_DRAWS_KEPT = 500 };

#endif
