#include "infer/hauls.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "base/vector.h"
#include "fit/climb.h"
#include "infer/standard_errors.h"
#include "model/joint.h"

enum { MOST_SETS = 100, MOST_VALUES = CMX_MAX_TARGETS + CMX_MAX_COHORTS };

typedef struct {
    const cmx_hauled *sample;
    cmx_draws *draws;
    size_t sets;
    double (*values)[MOST_VALUES]; /* for each set */
    bool *lacked_memory;
} resampling;

static bool refit(void *context, size_t index, const double *times, cmx_pool *scratch,
                  double *values)
{
    const resampling *r = context;
    const cmx_fitted *fitted = &r->sample->fitted;
    cmx_fit fit = {.mixture = *fitted->mixture, .damping = 1e-3};
    cmx_sample mixed;
    cmx_problem problem;
    cmx_density density;

    if (!cmx_mix_parts(r->sample->hauls, times, scratch, &mixed) ||
        !cmx_problem_init(&problem, &mixed, fitted->problem->scale, 0, scratch))
        return false;
    cmx_finish(&problem.fine, fitted->model, &fit, 1e-4);

    cmx_mixture overall = cmx_overall_mixture(&problem.fine, &fit.mixture);
    double *numbers = values + r->sample->targets->n;

    if (!fit.converged || !cmx_density_init(&density, &overall))
        return false;
    cmx_targets_evaluate(r->sample->targets, &fit.mixture, values);
    cmx_shares_caught(&density, &mixed.gear, numbers);
    for (int j = 0; j < overall.k; j++)
        numbers[j] *= cmx_sample_total(&mixed);
    if (r->draws && index < r->draws->n)
        r->draws->mixtures[index] = fit.mixture;
    return true;
}

static void leave_out(void *context, size_t set)
{
    const resampling *r = context;
    size_t n = r->sample->hauls->n_parts;
    cmx_pool scratch = {0};
    double *times = cmx_pool_alloc(&scratch, n, sizeof *times);

    for (size_t haul = 0; times && haul < n; haul++)
        times[haul] = haul % r->sets == set ? 0 : (double)r->sets / (double)(r->sets - 1);
    if (!times || !refit(context, set, times, &scratch, r->values[set]))
        for (int v = 0; v < MOST_VALUES; v++)
            r->values[set][v] = NAN;
    r->lacked_memory[set] = scratch.failed;
    cmx_pool_free(&scratch);
}

/* NaN unless most of the fits have this value. */
static double jackknife_error(const resampling *r, int v)
{
    double sets = (double)r->sets, n = 0, mean = 0, squares = 0;

    for (size_t set = 0; set < r->sets; set++) {
        double x = r->values[set][v], before = mean;

        if (isnan(x))
            continue;
        mean += (x - mean) / ++n;
        squares += (x - before) * (x - mean);
    }
    return 2 * n > sets && n > 1 ? (sets - 1) * sqrt(squares / (n - 1) / sets) : NAN;
}

bool cmx_jackknife_hauls(const cmx_hauled *sample, double level, cmx_estimate *estimates)
{
    size_t sets = sample->hauls->n_parts < MOST_SETS ? sample->hauls->n_parts : MOST_SETS;
    cmx_pool pool = {0};
    resampling r = {sample, NULL, sets, cmx_pool_alloc(&pool, sets, sizeof *r.values),
                    cmx_pool_alloc(&pool, sets, sizeof *r.lacked_memory)};
    bool done = !pool.failed;

    /* The level at which a normal interval is as wide as Student's. */
    double reach = cmx_min(gsl_cdf_tdist_Pinv((1 + level) / 2, (double)sets - 1), 7);

    level = 1 - 2 * gsl_cdf_ugaussian_Q(reach);
    if (done)
        cmx_parallel(sets, leave_out, &r);
    for (size_t set = 0; done && set < sets; set++)
        done = !r.lacked_memory[set];
    for (int v = 0; done && v < sample->targets->n + sample->targets->k; v++) {
        bool is_number = v >= sample->targets->n;
        double se = jackknife_error(&r, v);

        if (estimates[v].se > 0 || is_number)
            estimates[v] = cmx_wald_estimate(
                estimates[v].value, isnan(se) ? se : fmax(se, estimates[v].se),
                is_number ? CMX_LOG : cmx_target_scale(sample->targets, sample->fitted.model, v),
                level);
    }
    cmx_pool_free(&pool);
    return done;
}

bool cmx_bootstrap_hauls(const cmx_hauled *sample, cmx_bootstrap_options options,
                         cmx_estimate *estimates, cmx_draws *draws, size_t *failed)
{
    size_t n = sample->hauls->n_parts;
    cmx_pool pool = {0};
    double *once = cmx_pool_alloc(&pool, n, sizeof *once);

    for (size_t haul = 0; once && haul < n; haul++)
        once[haul] = 1;
    options.animals = (double)n;

    bool done =
        once && cmx_bootstrap(&(cmx_resampled){once, n, sample->targets->n + sample->targets->k,
                                               refit, &(resampling){sample, .draws = draws}},
                              &options, estimates, failed);

    cmx_pool_free(&pool);
    return done;
}
