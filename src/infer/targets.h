/* The quantities that are reported for a fit, as one list. Standard errors, the bootstrap and the
 * sampler each give their uncertainty by evaluating the list at other mixtures. */
#ifndef CMX_INFER_TARGETS_H
#define CMX_INFER_TARGETS_H

#include "infer/cutoffs.h"
#include "infer/estimate.h"
#include "model/model.h"

enum { CMX_MAX_TARGETS = CMX_N_QUANTITIES * CMX_MAX_COHORTS + CMX_MAX_CUTOFFS + 2 };

/* In order: the weights, the means, the SDs, the cut-offs, and for a growth curve L∞ and K. */
typedef struct {
    int k, n_cutoffs, n;
    bool has_growth;
    cmx_cutoff cutoffs[CMX_MAX_CUTOFFS];
} cmx_targets;

void cmx_targets_init(cmx_targets *targets, const cmx_model *model, const cmx_mixture *mixture,
                      cmx_interval span);

/* Makes them the targets of another model, in which cohort j has the number place[j]. */
void cmx_targets_move(cmx_targets *targets, const cmx_model *model, const int *place);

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

/* L∞; K follows it. */
static inline int cmx_target_of_growth(const cmx_targets *targets)
{
    return targets->n - 2;
}

/* Mixtures drawn by the bootstrap or the sampler, evenly thinned. */
typedef struct {
    cmx_mixture *mixtures;
    size_t n;
} cmx_draws;

enum { CMX_MOST_DRAWS_KEPT = 500 };

#endif
