#include "infer/refit.h"

#include "base/vector.h"
#include "fit/climb.h"

#include <math.h>
#include <stdlib.h>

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
                       const cmx_bootstrap_options *options, cmx_estimate *estimates,
                       cmx_draws *draws, size_t *failed)
{
    const cmx_grid *grid = &fitted.problem->fine;
    double *counts = calloc(grid->n_tiles * CMX_TILE, sizeof *counts);
    cmx_resampled sample = {counts, 0, targets->n, refit, &(bootstrap_job){fitted, targets, draws}};

    if (!counts)
        return false;
    for (const cmx_tile *tile = grid->tiles; tile < grid->tiles + grid->n_tiles; tile++)
        for (int i = 0; i < tile->size; i++)
            counts[sample.n_cells++] = cmx_max(tile->count[i], 0);

    bool done = cmx_bootstrap(&sample, options, estimates, failed);

    free(counts);
    return done;
}

/* The cells are those of the sample's table of known animals. */
static void assign_hidden(const void *context, const double *hidden, cmx_pool *scratch,
                          int *assigned)
{
    const cmx_fitted *fitted = context;
    cmx_sample training = fitted->problem->sample;
    size_t groups = (size_t)training.n_groups, n = training.n_classes * groups;
    cmx_grid grid;
    cmx_density density;

    training.known = cmx_pool_copy(scratch, training.known, n, sizeof *training.known);
    for (size_t i = 0; training.known && i < n; i++)
        training.known[i] -= hidden[i] / fitted->problem->scale;
    if (!training.known || !cmx_grid_init(&grid, &training, fitted->problem->scale, scratch))
        return;

    cmx_fit fit = climb_from(*fitted, &grid);
    bool valid = cmx_density_init(&density, &fit.mixture);
    for (size_t i = 0; valid && i < n; i++) {
        const cmx_class *c = &training.classes[i / groups];
        double membership[CMX_MAX_COHORTS];

        if (hidden[i] <= 0)
            continue;
        cmx_density_at(&density, c->lower, c->upper, membership);
        assigned[i] = density.label[cmx_largest(membership, density.k)];
    }
}

bool cmx_cross_validate(cmx_fitted fitted, cmx_confusion *confusion)
{
    const cmx_sample *sample = &fitted.problem->sample;
    size_t groups = (size_t)sample->n_groups, n = sample->n_classes * groups;
    cmx_pool pool = {0};
    double *animals = cmx_pool_alloc(&pool, n, sizeof *animals);
    bool done = false;
    int *labels = cmx_pool_alloc(&pool, n, sizeof *labels);

    if (animals && labels) {
        for (size_t i = 0; i < n; i++) {
            animals[i] = fitted.problem->scale * sample->known[i];
            labels[i] = 1 + (int)(i % groups);
        }
        done = cmx_fill_confusion(
            &(cmx_validated){n, animals, labels, sample->n_groups, assign_hidden, &fitted},
            confusion);
    }
    cmx_pool_free(&pool);
    return done;
}
