/* Intervals that allow for the choice of model. A value is inside if the chosen model allows it, or
 * if a rival does with the room that its own handicap leaves: a likelihood interval over all the
 * models at once, with each model's likelihood taken as quadratic. */
#ifndef CMX_INFER_RIVALS_H
#define CMX_INFER_RIVALS_H

#include "fit/search.h"
#include "infer/targets.h"

typedef struct {
    const cmx_problem *problem;
    const cmx_plan *plan;
    const cmx_search *search;
    double dispersion, level;
    const double *inflation; /* of each target's error, by clusters; or NULL */
} cmx_rivalry;

/* Widens the estimates of the search's choice. Standard errors grow in proportion. */
void cmx_allow_for_rivals(const cmx_rivalry *rivalry, const cmx_targets *targets,
                          cmx_estimate *estimates);

/* The cohort of `other` that holds most of this one's animals. */
int cmx_counterpart(const cmx_cohort *cohort, const cmx_mixture *other);

#endif
