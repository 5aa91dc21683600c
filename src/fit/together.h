/* Carries the fit of a pooled sample over to its parts, each with shares of its own.
 *
 * The model is chosen on the pool. Real cohorts differ a little in size from place to place, and a
 * joint fit that was free to choose would split them to explain that. */
#ifndef CMX_FIT_TOGETHER_H
#define CMX_FIT_TOGETHER_H

#include "fit/climb.h"
#include "fit/problem.h"
#include "model/partition.h"

/* Makes the fine and exact grids those of the parts. False without memory. */
bool cmx_part_problem(cmx_problem *problem, const cmx_partition *parts, cmx_pool *pool);

/* Takes a pooled fit to the joint maximum, and sets the problem's SD of the tilts. With `from_afar`
 * it tries fresh starts too. */
void cmx_fit_parts(cmx_problem *problem, const cmx_model *model, bool from_afar, cmx_fit *fit);

#endif
