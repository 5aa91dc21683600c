#include "fit/problem.h"

#include "model/regroup.h"

#include <math.h>

enum { MOST_FINE = 1024 };

static bool can_condense(const cmx_sample *sample)
{
    return sample->n_classes > MOST_FINE && !isnan(sample->width);
}

bool cmx_problem_init(cmx_problem *problem, const cmx_sample *sample, double scale, double step,
                      cmx_pool *pool)
{
    *problem =
        (cmx_problem){.sample = *sample, .occupied = cmx_sample_occupied(sample), .scale = scale};
    problem->limits = cmx_limits_for(sample, step);
    if (!cmx_grid_init(&problem->exact, sample, scale, pool))
        return false;

    cmx_sample condensed;
    problem->fine = problem->exact;
    if (can_condense(sample) && !(cmx_condense(sample, MOST_FINE, pool, &condensed) &&
                                  cmx_grid_init(&problem->fine, &condensed, scale, pool)))
        return false;

    problem->coarse_sample = *sample;
    problem->coarse = problem->exact;
    if (problem->occupied > CMX_TILE &&
        !(cmx_merge(sample, CMX_TILE, pool, &problem->coarse_sample) &&
          cmx_grid_init(&problem->coarse, &problem->coarse_sample, scale, pool)))
        return false;
    problem->coarse.rough = true;
    return true;
}
