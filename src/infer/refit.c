#include "infer/refit.h"

#include "base/vector.h"
#include "fit/climb.h"
#include "infer/folds.h"

#include <math.h>

/* Leaves an error of at most a twentieth of a standard error, and usually far less. */
static const double tolerance = 1e-3;

typedef struct {
    cmx_fitted fitted;
    const cmx_targets *targets;
    cmx_draws *draws;
} bootstrap_job;

static cmx_fit climb_from(cmx_fitted fitted, const cmx_grid *grid)
{
    cmx_fit fit = {.mixture = *fitted.mixture, .damping = 1e-4};

    cmx_finish(grid, fitted.model, &fit, tolerance);
    return fit;
}

static bool refit(void *context, size_t index, const double *counts, cmx_pool *scratch,
                  double *values)
{
    const bootstrap_job *job = context;
    cmx_grid grid;
    if (!cmx_grid_copy(&grid, &job->fitted.problem->fine, scratch))
        return false;

    grid.total = 0;
    for (cmx_tile *tile = grid.tiles; tile < grid.tiles + grid.n_tiles; tile++)
        for (int i = 0; i < tile->size; i++)
            grid.total += tile->count[i] = *counts++;

    cmx_fit fit = climb_from(job->fitted, &grid);
    if (!fit.converged)
        return false;
    cmx_targets_evaluate(job->targets, &fit.mixture, values);
    if (index < job->draws->n)
        job->draws->mixtures[index] = fit.mixture;
    return true;
}

bool cmx_bootstrap_fit(cmx_fitted fitted, const cmx_targets *targets,
                       const cmx_bootstrap_options *options, cmx_pool *pool,
                       cmx_estimate *estimates, cmx_draws *draws, size_t *failed)
{
    const cmx_grid *grid = &fitted.problem->fine;
    size_t room =
        options->resamples < CMX_MOST_DRAWS_KEPT ? options->resamples : CMX_MOST_DRAWS_KEPT;
    double *counts = cmx_pool_alloc(pool, grid->n_tiles * CMX_TILE, sizeof *counts);
    *draws = (cmx_draws){cmx_pool_alloc(pool, room, sizeof *draws->mixtures), room};
    if (!counts || !draws->mixtures)
        return false;

    cmx_resampled sample = {counts, 0, targets->n, refit, &(bootstrap_job){fitted, targets, draws}};
    for (const cmx_tile *tile = grid->tiles; tile < grid->tiles + grid->n_tiles; tile++)
        for (int i = 0; i < tile->size; i++)
            counts[sample.n_cells++] = cmx_max(tile->count[i], 0);
    bool done = cmx_bootstrap(&sample, options, estimates, failed);
    cmx_pool_release(pool, counts);

    draws->n = 0;
    for (size_t i = 0; i < room; i++)
        if (draws->mixtures[i].k > 0)
            draws->mixtures[draws->n++] = draws->mixtures[i];
    return done;
}

/* Of `animals` in a row, how many fall in this fold when they are dealt out in turn. */
static double dealt_to(double animals, size_t fold)
{
    return floor(animals / CMX_FOLDS) + cmx_clamp(fmod(animals, CMX_FOLDS) - (double)fold, 0, 1);
}

/* Dealing by group and size makes the folds alike, and independent of the order of the rows. */
static void hide_fold(const cmx_problem *problem, size_t fold, double *known)
{
    size_t groups = (size_t)problem->sample.n_groups;
    double before = 0;

    for (size_t g = 0; g < groups; g++)
        for (size_t i = 0; i < problem->sample.n_classes; i++) {
            double *count = &known[i * groups + g], after = before + problem->scale * *count;

            *count -= (dealt_to(after, fold) - dealt_to(before, fold)) / problem->scale;
            before = after;
        }
}

static cmx_fold_score score_hidden(cmx_fitted fitted, const cmx_sample *training,
                                   const cmx_grid *grid)
{
    const cmx_sample *sample = &fitted.problem->sample;
    size_t groups = (size_t)sample->n_groups;
    cmx_fit fit = climb_from(fitted, grid);
    cmx_fold_score score = {0};
    cmx_density density;
    bool valid = cmx_density_init(&density, &fit.mixture);

    for (size_t i = 0; valid && i < sample->n_classes * groups; i++) {
        const cmx_class *c = &sample->classes[i / groups];
        double hidden = sample->known[i] - training->known[i], membership[CMX_MAX_COHORTS];
        if (hidden <= 0)
            continue;

        cmx_density_at(&density, c->lower, c->upper, membership);
        score.hidden += hidden;
        if ((size_t)density.label[cmx_largest(membership, density.k)] == 1 + i % groups)
            score.right += hidden;
    }
    return score;
}

static cmx_fold_score validate_fold(const void *context, size_t fold)
{
    const cmx_fitted *fitted = context;
    cmx_sample training = fitted->problem->sample;
    cmx_fold_score score = {NAN, NAN};
    cmx_pool scratch = {0};
    cmx_grid grid;

    training.known = cmx_pool_copy(&scratch, training.known, training.n_classes,
                                   (size_t)training.n_groups * sizeof *training.known);
    if (training.known)
        hide_fold(fitted->problem, fold, training.known);
    if (training.known && cmx_grid_init(&grid, &training, fitted->problem->scale, &scratch))
        score = score_hidden(*fitted, &training, &grid);
    cmx_pool_free(&scratch);
    return score;
}

double cmx_cross_validate(cmx_fitted fitted)
{
    return cmx_share_right(validate_fold, &fitted);
}
