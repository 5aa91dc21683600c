#include "fit/together.h"

#include <math.h>

#include "base/vector.h"
#include "fit/starts.h"
#include "model/joint.h"
#include "model/regroup.h"

/* A part with more classes is merged to these, which loses little. */
enum { MOST_CLASSES = 4 * CMX_TILE };

static bool add_part(const cmx_partition *parts, size_t part, double scale, cmx_pool *pool,
                     cmx_grid *joint)
{
    cmx_pool scratch = {0};
    cmx_sample sample;
    cmx_grid own;
    bool done =
        cmx_one_part(parts, part, 1, &scratch, &sample) &&
        (sample.n_classes <= MOST_CLASSES || cmx_merge(&sample, MOST_CLASSES, &scratch, &sample)) &&
        cmx_grid_init(&own, &sample, scale, pool);

    for (size_t t = 0; done && t < own.n_tiles; t++) {
        cmx_tile *tiles = cmx_pool_extend(pool, joint->tiles, joint->n_tiles, sizeof *tiles);

        done = tiles != NULL;
        if (done)
            (joint->tiles = tiles)[joint->n_tiles++] = own.tiles[t];
    }
    if (done)
        cmx_pool_release(pool, own.tiles);
    cmx_pool_free(&scratch);
    return done;
}

bool cmx_part_problem(cmx_problem *problem, const cmx_partition *parts, cmx_pool *pool)
{
    size_t *ends = cmx_pool_alloc(pool, parts->n_parts, sizeof *ends);
    cmx_grid joint = problem->exact;

    joint.tiles = NULL;
    joint.n_tiles = 0;
    for (size_t part = 0; part < parts->n_parts; part++) {
        if (!ends || !add_part(parts, part, problem->scale, pool, &joint))
            return false;
        ends[part] = joint.n_tiles;
    }
    joint.n_parts = parts->n_parts;
    joint.part_ends = ends;
    joint.tilt_sd = 1;
    problem->fine = problem->exact = joint;
    return true;
}

/* By the evidence, under a weak lognormal prior around 1 that matters when samples are few. */
static double best_tilt_sd(cmx_grid grid, const cmx_mixture *mixture)
{
    double best = 1, highest = -INFINITY;

    for (int power = 3; power >= -6; power--) {
        grid.tilt_sd = exp2(0.6 * power);
        double height = cmx_joint_loglik(&grid, mixture) - cmx_square(log(grid.tilt_sd) / 1.5) / 2;

        if (height < highest)
            break;
        highest = height;
        best = grid.tilt_sd;
    }
    return best;
}

void cmx_fit_parts(cmx_problem *problem, const cmx_model *model, bool from_afar, cmx_fit *fit)
{
    cmx_grid *grid = &problem->fine;

    cmx_finish(grid, model, fit, 0.01);

    /* Where the pooled sizes have one hump, their fit may be far from the one that the parts show.
     */
    for (int even = 0; from_afar && even < 2; even++) {
        cmx_mixture start = cmx_start_spaced(problem, model->k, 0.5 * even);

        cmx_start_label(problem, &start);
        cmx_start_respect_fixed(model, &start);

        cmx_fit other = cmx_em(&problem->coarse, model, &start, 0);

        if (isfinite(other.height.loglik))
            cmx_finish(grid, model, &other, 0.01);
        *fit = cmx_total(other.height) > cmx_total(fit->height) + 1 ? other : *fit;
    }
    grid->tilt_sd = problem->exact.tilt_sd = best_tilt_sd(*grid, &fit->mixture);
    cmx_finish(grid, model, fit, 1e-7);
}
