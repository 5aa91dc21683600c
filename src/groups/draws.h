/* Draws from the posterior over every number of groups: short chains around the modes. */
#ifndef CMX_GROUPS_DRAWS_H
#define CMX_GROUPS_DRAWS_H

#include "groups/modes.h"
#include "infer/targets.h"

/* The draws weigh the same, and depend on the seed alone. False without memory. */
bool cmx_draw_groups(const cmx_group_problem *problem, const cmx_modes *modes, uint32_t seed,
                     cmx_pool *pool, cmx_draws *draws);

#endif
