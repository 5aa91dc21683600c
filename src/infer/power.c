#include "infer/power.h"

#include "infer/rivals.h"
#include "infer/standard_errors.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { LEAST_FOR_A_MEDIAN = 10, NO_MEMORY = -1 };

typedef struct {
    int k;
    double widths[CMX_MAX_COHORTS][CMX_N_QUANTITIES];
} outcome;

typedef struct {
    const cmx_trial *trial;
    cmx_plan plan;
    cmx_simulator simulator;
    double animals;
    outcome *outcomes;
} trying;

static void measure_intervals(const trying *t, const cmx_problem *problem, const cmx_search *search,
                              outcome *own)
{
    const cmx_mixture *fit = &search->fits[search->selection.best].mixture;
    cmx_model model = cmx_candidate_model(problem, &t->plan, cmx_best(&search->selection));
    cmx_estimate estimates[CMX_MAX_TARGETS];
    cmx_targets targets;

    cmx_targets_init(&targets, &model, fit, cmx_sample_span(&problem->sample));
    cmx_wald_estimates(&problem->fine, &model, fit, &targets, 1, t->trial->level, estimates);
    cmx_allow_for_rivals(&(cmx_rivalry){problem, &t->plan, search, 1, t->trial->level, NULL},
                         &targets, estimates);
    for (int j = 0; j < fit->k; j++)
        for (cmx_quantity q = 0; q < CMX_N_QUANTITIES; q++) {
            const cmx_estimate *e = &estimates[cmx_target_of(&targets, q, j)];

            own->widths[j][q] = e->upper - e->lower;
        }
}

static void try_sample(void *context, size_t index)
{
    const trying *t = context;
    outcome *own = &t->outcomes[index];
    cmx_pool scratch = {0};
    cmx_problem problem;
    cmx_search search;

    if (cmx_simulate_and_fit(&t->simulator, t->animals, (uint32_t)index, &t->plan, &scratch,
                             &problem, &search)) {
        cmx_search_polish(&problem, &t->plan, &search);
        own->k = cmx_best(&search.selection)->k;
        if (own->k == t->trial->population.mixture.k)
            measure_intervals(t, &problem, &search, own);
    } else {
        own->k = scratch.failed ? NO_MEMORY : 0;
    }
    cmx_pool_free(&scratch);
}

static double median_width(const outcome *outcomes, int k, int j, cmx_quantity q)
{
    double widths[CMX_TRIAL_SAMPLES];
    size_t n = 0;

    for (const outcome *own = outcomes; own < outcomes + CMX_TRIAL_SAMPLES; own++)
        if (own->k == k && !isnan(own->widths[j][q]))
            widths[n++] = own->widths[j][q];
    return n < LEAST_FOR_A_MEDIAN ? NAN : gsl_stats_median(widths, 1, n);
}

static bool summarise(const outcome *outcomes, int k, cmx_prospect *prospect)
{
    double fewer = 0, more = 0;

    for (const outcome *own = outcomes; own < outcomes + CMX_TRIAL_SAMPLES; own++) {
        if (own->k == NO_MEMORY)
            return false;
        fewer += own->k < k;
        more += own->k > k;
    }
    prospect->fewer = fewer / CMX_TRIAL_SAMPLES;
    prospect->more = more / CMX_TRIAL_SAMPLES;
    prospect->right = (CMX_TRIAL_SAMPLES - fewer - more) / CMX_TRIAL_SAMPLES;
    for (int j = 0; j < k; j++)
        for (cmx_quantity q = 0; q < CMX_N_QUANTITIES; q++)
            prospect->widths[j][q] = median_width(outcomes, k, j, q);
    return true;
}

bool cmx_prospect_of(const cmx_trial *trial, double animals, cmx_prospect *prospect)
{
    const cmx_mixture *truth = &trial->population.mixture;
    cmx_pool pool = {0};
    trying t = {trial,
                {{truth->family},
                 {trial->spread},
                 1,
                 1,
                 1,
                 truth->k < CMX_MOST_UNASKED ? 0 : CMX_MAX_COHORTS,
                 CMX_BIC,
                 trial->spacing,
                 .seed = trial->seed},
                .animals = animals,
                .outcomes = cmx_pool_alloc(&pool, CMX_TRIAL_SAMPLES, sizeof(outcome))};
    bool done = t.outcomes && cmx_simulator_init(&t.simulator, &trial->population, &pool);

    if (done)
        cmx_parallel_shown(CMX_TRIAL_SAMPLES, try_sample, &t, trial->progress, "Simulating");
    prospect->animals = animals;
    done = done && summarise(t.outcomes, truth->k, prospect);
    cmx_pool_free(&pool);
    return done;
}

/* The mean and the SD, for one animal, of the log-likelihood ratio of two groups to the nearest
 * one. */
static cmx_estimate gain_per_animal(double separation)
{
    const double step = 0.25, half = separation / 2, variance = 1 + half * half;
    double mean = 0, square = 0;

    /* By symmetry one group is enough. The trapezoid rule is all but exact on such tails. */
    for (int i = -32; i <= 32; i++) {
        double z = i * step, x = half + z;
        double weight = step * exp(-z * z / 2 - CMX_LOG_ROOT_TWO_PI);
        double gain =
            (x * x / variance - z * z + log(variance)) / 2 + log((1 + exp(-2 * half * x)) / 2);

        mean += weight * gain;
        square += weight * gain * gain;
    }
    return (cmx_estimate){mean, sqrt(cmx_max(square - mean * mean, 0)), NAN, NAN};
}

/* The gain in log-likelihood is about normal, and 1 more than at the true values for its two
 * further parameters. BIC asks log n for them. */
double cmx_detectable_separation(double animals)
{
    const double furthest = 12, z = gsl_cdf_ugaussian_Pinv(CMX_WANTED_POWER);
    cmx_interval bracket = {0, furthest};

    for (int halving = 0; halving < 12; halving++) {
        double middle = (bracket.lower + bracket.upper) / 2;
        cmx_estimate gain = gain_per_animal(middle);

        if (1 + animals * gain.value - z * sqrt(animals) * gain.se > log(animals))
            bracket.upper = middle;
        else
            bracket.lower = middle;
    }
    return bracket.upper < furthest ? bracket.upper : NAN;
}
