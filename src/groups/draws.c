#include "groups/draws.h"

#include "base/parallel.h"
#include "base/random.h"
#include "bayes/metropolis.h"

#include <math.h>

/* Enough for the ends of a 95% interval to within a tenth of its width. */
enum { DRAWS = 400, MOST_PER_CHAIN = 50, BURN_IN = 3 };

typedef struct {
    const cmx_mode *mode;
    cmx_mixture *draws;
    int n;
} chain;

typedef struct {
    const cmx_group_problem *problem;
    chain *chains;
    uint32_t seed;
} run;

/* A random walk needs a few steps for each parameter to forget where it was. A jump that is
 * accepted forgets at once. */
static void advance(const cmx_posterior_density *target, const cmx_shape *shape, const gsl_rng *rng,
                    cmx_point *point)
{
    int steps = 2 + target->n_free;

    for (int i = 0; i < 3; i++)
        if (cmx_jump(target, shape, NULL, rng, point))
            steps /= 2;
    while (steps-- > 0)
        cmx_walk(target, shape, rng, point);
}

static void run_chain(void *context, size_t index)
{
    const run *r = context;
    chain *c = &r->chains[index];
    const cmx_mixture *mode = &c->mode->fit.mixture;
    cmx_model model = cmx_group_model(r->problem, mode->k);
    cmx_posterior_density target;
    cmx_shape shape;
    cmx_point point;
    cmx_random random;
    const gsl_rng *rng = cmx_random_start(&random, r->seed, (uint32_t)index);

    cmx_posterior_density_init(&target, &r->problem->problem.coarse, &model, mode, 0, point.theta);
    target.map.model.prior = &r->problem->in_logs;
    cmx_shape_from_information(&shape, &target, point.theta);
    target.map.model.prior = model.prior;
    cmx_point_evaluate(&target, &point);
    for (int i = -BURN_IN; i < c->n; i++) {
        advance(&target, &shape, rng, &point);
        if (i >= 0)
            c->draws[i] = point.mixture;
    }
}

bool cmx_draw_groups(const cmx_group_problem *problem, const cmx_modes *modes, uint32_t seed,
                     cmx_pool *pool, cmx_draws *draws)
{
    chain chains[CMX_COUNT(modes->of) + DRAWS / MOST_PER_CHAIN];
    size_t n = 0;
    double owed = 0;

    *draws = (cmx_draws){cmx_pool_alloc(pool, DRAWS, sizeof *draws->mixtures), 0};
    if (!draws->mixtures)
        return false;
    for (const cmx_mode *mode = modes->of; mode < modes->of + modes->n; mode++) {
        owed += mode->chance * DRAWS;
        for (int left; (left = cmx_min_int((int)lrint(owed), DRAWS) - (int)draws->n) > 0; n++) {
            chains[n] =
                (chain){mode, draws->mixtures + draws->n, cmx_min_int(left, MOST_PER_CHAIN)};
            draws->n += (size_t)chains[n].n;
        }
    }
    cmx_parallel(n, run_chain, &(run){problem, chains, seed});
    return true;
}
