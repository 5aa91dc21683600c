#include "track/resample.h"

#include "base/random.h"
#include "track/scoring.h"

#include <math.h>

typedef struct {
    const cmx_stock *stock;
    uint32_t seed;
    double *thetas;
    bool *starved; /* of memory */
} resampling;

/* The dates stay in order. */
static bool draw_dates(const gsl_rng *rng, cmx_catches *catches, cmx_pool *pool)
{
    cmx_catch *drawn = cmx_pool_alloc(pool, catches->n, sizeof *drawn);
    size_t taken = 0;

    for (size_t i = 0; drawn && i < catches->n; i++)
        for (int times =
                 (int)cmx_binomial(rng, 1 / (double)(catches->n - i), (double)(catches->n - taken));
             times > 0; times--)
            drawn[taken++] = catches->of[i];
    catches->of = drawn;
    return drawn != NULL;
}

static void refit(void *context, size_t index)
{
    const resampling *r = context;
    cmx_stock stock = *r->stock;
    cmx_catches catches = *stock.catches;
    cmx_pool scratch = {0};
    cmx_random random;
    cmx_scoring scoring;

    stock.catches = &catches;
    if (draw_dates(cmx_random_start(&random, r->seed, (uint32_t)index), &catches, &scratch) &&
        cmx_stock_lay_out(&stock, r->stock->x, &scratch) &&
        cmx_scoring_init(&scoring, &stock, &scratch))
        cmx_stock_climb(&stock, &scoring, 25, 0.02);
    for (size_t p = 0; p < CMX_CURVE_PARAMETERS; p++)
        r->thetas[index * CMX_CURVE_PARAMETERS + p] =
            !scratch.failed && isfinite(stock.evidence) ? stock.x[p] : NAN;
    r->starved[index] = scratch.failed;
    cmx_pool_free(&scratch);
}

const double *cmx_resample_dates(const cmx_stock *stock, size_t n, uint32_t seed,
                                 cmx_progress progress, cmx_pool *pool)
{
    resampling r = {stock, seed, cmx_pool_alloc(pool, n, CMX_CURVE_PARAMETERS * sizeof(double)),
                    cmx_pool_alloc(pool, n, sizeof(bool))};
    if (!r.thetas || !r.starved)
        return NULL;

    cmx_parallel_shown(n, refit, &r, progress, "Resampling");
    for (size_t i = 0; i < n; i++)
        pool->failed |= r.starved[i];
    return pool->failed ? NULL : r.thetas;
}
