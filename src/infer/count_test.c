#include "infer/count_test.h"

#include "infer/simulate.h"

#include <math.h>

typedef struct {
    cmx_plan plan;
    cmx_simulator simulator;
    double animals;
    double *statistics; /* NaN where memory ran out */
} resampling;

/* In the units of the sample's counts; 0 unless both models could be fitted. */
static double statistic_of(const cmx_selection *s)
{
    return s->n == 2 ? cmx_max(2 * (s->candidates[1].loglik - s->candidates[0].loglik), 0) : 0;
}

static void resample(void *context, size_t index)
{
    const resampling *r = context;
    cmx_pool scratch = {0};
    cmx_problem problem;
    cmx_search search;
    bool fitted = cmx_simulate_and_fit(&r->simulator, r->animals, (uint32_t)index, &r->plan,
                                       &scratch, &problem, &search);

    r->statistics[index] = fitted ? statistic_of(&search.selection) : scratch.failed ? NAN : 0;
    cmx_pool_free(&scratch);
}

/* The sample and the resamples go through the same search, so neither is fitted more thoroughly. */
static bool test_count(const cmx_count_testing *t, int k, cmx_pool *pool, cmx_count_test *test)
{
    resampling r = {{{t->model->family},
                     {t->model->spread},
                     1,
                     1,
                     k,
                     k + 1,
                     CMX_AIC,
                     t->model->spacing,
                     .any_shape = true,
                     .seed = t->seed},
                    .animals = t->problem->exact.total / t->dispersion,
                    .statistics = cmx_pool_alloc(pool, t->resamples, sizeof(double))};
    cmx_search search;
    if (!r.statistics || !cmx_search_models(t->problem, &r.plan, (cmx_hints){0}, pool, &search) ||
        search.selection.n < 2)
        return false;

    cmx_population null = cmx_population_like(&search.fits->mixture, &t->problem->sample);
    if (!cmx_simulator_init(&r.simulator, &null, pool))
        return false;
    cmx_parallel_shown(t->resamples, resample, &r, t->progress, "Testing the count");

    double statistic = statistic_of(&search.selection) * t->problem->scale / t->dispersion,
           beyond = 1;
    for (size_t i = 0; i < t->resamples; i++) {
        pool->failed |= isnan(r.statistics[i]);
        beyond += r.statistics[i] >= statistic;
    }
    *test = (cmx_count_test){k, statistic, beyond / (double)(t->resamples + 1)};
    return !pool->failed;
}

int cmx_test_counts(const cmx_count_testing *t, cmx_count_test tests[CMX_MAX_COHORTS])
{
    cmx_pool pool = {0};
    int n = 0;

    while (n <= t->model->k && n + 1 < CMX_MAX_COHORTS &&
           (n < t->model->k || tests[n - 1].p <= t->alpha + 1e-12) &&
           test_count(t, n + 1, &pool, &tests[n]))
        n++;
    n = pool.failed ? -1 : n;
    cmx_pool_free(&pool);
    return n;
}
