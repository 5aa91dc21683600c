/* Starting values, so that the user needs none. No one kind finds the maximum every time. */
#ifndef CMX_FIT_STARTS_H
#define CMX_FIT_STARTS_H

#include "fit/problem.h"

#include <gsl/gsl_rng.h>

/* Each of these has one cohort more than `parent`. */
cmx_mixture cmx_start_split(const cmx_mixture *parent, int j);
cmx_mixture cmx_start_in_tail(const cmx_problem *problem, const cmx_mixture *parent, bool upper);
/* Adds the cohort where most animals are unexplained, over `reach` classes either side. */
cmx_mixture cmx_start_at_bump(const cmx_problem *problem, const cmx_mixture *parent, int reach);

/* Cohorts at the k rising `means`, each with the weight and SD of the animals nearest to it. */
cmx_mixture cmx_start_at(const cmx_problem *problem, const double *means, int k);

/* Means from evenly spaced quantiles (`evenness` 0) to evenly spaced sizes (1). */
cmx_mixture cmx_start_spaced(const cmx_problem *problem, int k, double evenness);
cmx_mixture cmx_start_random(const cmx_problem *problem, int k, const gsl_rng *rng);

/* One labelled cohort for each group of known animals. */
cmx_mixture cmx_start_known(const cmx_problem *problem);

/* Moves means so that those which `model` fixes keep their cohort numbers. */
void cmx_start_respect_fixed(const cmx_model *model, cmx_mixture *start);

/* Gives the labels of any known animals to the cohorts of a start that has none, in order of size.
 */
void cmx_start_label(const cmx_problem *problem, cmx_mixture *start);

#endif
