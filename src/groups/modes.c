#include "groups/modes.h"

#include "bayes/shape.h"
#include "fit/race.h"
#include "fit/starts.h"

#include <math.h>
#include <stdlib.h>

static const cmx_pace pace = {
    .em_steps = 1, .reserves = 3, .runners = 6, .finishers = 4, .tolerance = 0.02};

/* Evidence this far below the best, in logs, counts for nothing. */
static const double hopeless = 7;

/* The best modes of one count give the starts for the next. */
enum { PARENTS = 2 };

typedef struct {
    const cmx_group_problem *problem;
    cmx_modes *modes;
    cmx_race race;
    cmx_posterior_density target;
    cmx_shape shape;
} finder;

cmx_model cmx_group_model(const cmx_group_problem *problem, int k)
{
    cmx_model model = problem->model;

    model.k = k;
    model.prior = &problem->in_theta;
    return model;
}

static void enter(finder *f, cmx_mixture start)
{
    cmx_start_label(&f->problem->problem, &start);
    cmx_race_enter(&f->race, &start);
}

static void enter_starts(finder *f, int k, const cmx_mode *parents, int n_parents)
{
    const cmx_problem *problem = &f->problem->problem;

    for (const cmx_mode *parent = parents; parent < parents + n_parents; parent++) {
        const cmx_mixture *mixture = &parent->fit.mixture;

        for (int j = 0; j < mixture->k; j++)
            enter(f, cmx_start_split(mixture, j));
        enter(f, cmx_start_in_tail(problem, mixture, true));
        enter(f, cmx_start_in_tail(problem, mixture, false));
    }
    if (n_parents > 0)
        enter(f, cmx_start_at_bump(problem, &parents->fit.mixture, 1));
    if (problem->sample.known && k == problem->sample.n_groups)
        enter(f, cmx_start_known(problem));
    enter(f, cmx_start_spaced(problem, k, 0.5));
    for (size_t i = 0; i < f->problem->hints.n; i++)
        if (f->problem->hints.mixtures[i].k == k)
            enter(f, f->problem->hints.mixtures[i]);
}

/* Adds a maximum as a mode, unless it lies within one of the `n` already kept at its count. */
static bool keep(finder *f, cmx_fit fit, int n)
{
    const cmx_grid *grid = &f->problem->problem.coarse;
    cmx_model model = cmx_group_model(f->problem, fit.mixture.k);
    cmx_derivatives derivatives;
    cmx_point point;

    cmx_finish(grid, &f->race.model, &fit, 1e-3);
    for (int i = 0; i < n; i++)
        if (cmx_are_alike(&f->modes->of[f->modes->n - 1 - i].fit.mixture, &fit.mixture))
            return false;

    /* The volume in the prior's logs, where the posterior is nearest to normal, times the density
     * in θ: the Jacobian between them is in both. */
    cmx_posterior_density_init(&f->target, grid, &model, &fit.mixture, 0, point.theta);
    cmx_point_evaluate(&f->target, &point);
    if (!isfinite(point.log_posterior))
        return false;
    f->target.map.model.prior = &f->problem->in_logs;
    cmx_height_derivatives(grid, &f->target.map, point.theta, &derivatives);
    cmx_shape_from(&f->shape, &f->target, point.theta, &derivatives);

    double volume = f->shape.log_volume + f->target.n_free * CMX_LOG_ROOT_TWO_PI;
    f->modes->of[f->modes->n++] =
        (cmx_mode){fit, point.log_posterior + volume + model.k * log(f->problem->count_odds), 0};
    return true;
}

static int by_falling_evidence(const void *left, const void *right)
{
    const cmx_mode *a = left, *b = right;

    return (a->log_evidence < b->log_evidence) - (a->log_evidence > b->log_evidence);
}

/* Returns how many modes it added. */
static int search_count(finder *f, int k, int n_parents)
{
    cmx_mode *first = f->modes->of + f->modes->n;
    cmx_model model = cmx_group_model(f->problem, k);
    int n = 0;

    model.prior = &f->problem->in_logs;
    cmx_race_init(&f->race, &f->problem->problem, &model, pace);
    enter_starts(f, k, first - n_parents, cmx_min_int(n_parents, PARENTS));
    cmx_race_run(&f->race);
    for (int i = 0; i < f->race.n_maxima && n < CMX_MODES_PER_COUNT; i++)
        if (cmx_total(f->race.maxima[i].height) > cmx_total(f->race.maxima->height) - hopeless)
            n += keep(f, f->race.maxima[i], n);
    qsort(first, (size_t)n, sizeof *first, by_falling_evidence);
    return n;
}

bool cmx_find_modes(const cmx_group_problem *problem, cmx_modes *modes)
{
    const cmx_sample *sample = &problem->problem.sample;
    finder *f = malloc(sizeof *f);
    double best = -INFINITY;

    if (!f)
        return false;
    f->problem = problem;
    f->modes = modes;
    modes->n = 0;

    /* One count may fail to help where the next does. */
    for (int k = sample->known ? sample->n_groups : 1, n = 0, failures = 0;
         k <= problem->k_most && failures < 2; k++) {
        n = search_count(f, k, n);

        double own = n > 0 ? modes->of[modes->n - n].log_evidence : -INFINITY;
        if (k >= problem->k_least) {
            best = cmx_max(best, own);
            failures = own < best - hopeless ? failures + 1 : 0;
        }
    }
    free(f);
    return true;
}

void cmx_share_chances(cmx_modes *modes, int k_least)
{
    double chances[CMX_COUNT(modes->of)];

    for (int i = 0; i < modes->n; i++)
        chances[i] = modes->of[i].fit.mixture.k >= k_least ? modes->of[i].log_evidence : -INFINITY;
    cmx_softmax(chances, modes->n);
    for (int i = 0; i < modes->n; i++)
        modes->of[i].chance = chances[i];
}
