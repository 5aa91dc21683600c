#include "fit/joint.h"
#include "fit/search.h"
#include "infer/standard_errors.h"
#include "support.h"

#include <gsl/gsl_cdf.h>

static double minus_rosenbrock(void *context, const double *x, cmx_derivatives *derivatives)
{
    double valley = x[1] - x[0] * x[0];

    (void)context;
    derivatives->gradient[0] = 400 * x[0] * valley + 2 * (1 - x[0]);
    derivatives->gradient[1] = -200 * valley;
    derivatives->hessian[0] = 400 * valley - 800 * x[0] * x[0] - 2;
    derivatives->hessian[1] = derivatives->hessian[2] = 400 * x[0];
    derivatives->hessian[3] = -200;
    derivatives->stiffness[0] = derivatives->stiffness[1] = 200;
    return -100 * valley * valley - pow(1 - x[0], 2);
}

TEST(newton_steps_find_a_maximum_inside_the_box_or_on_it)
{
    for (int boxed = 0; boxed < 2; boxed++) {
        double x[2] = {-1.2, 1}, top = boxed ? 0.5 : 1;
        cmx_objective objective = {2, (double[]){-5, -5}, (double[]){boxed ? 0.5 : 5, 5},
                                   minus_rosenbrock, NULL};

        assert_false(cmx_maximise(&objective, x, 1, (cmx_effort){2, 1e-12}).converged);
        assert_true(cmx_maximise(&objective, x, 1, (cmx_effort){200, 1e-12}).converged);
        assert_near(x[0], top, 1e-4);
        assert_near(x[1], top * top, 1e-4);
    }
}

static cmx_fit fit_one_model(const cmx_problem *problem, const cmx_family *family,
                             cmx_spread spread, int k, cmx_pool *pool)
{
    cmx_plan plan = {{family}, {spread}, 1, 1, k, k, .seed = 1};
    cmx_search search;

    assert_true(cmx_search_models(problem, &plan, (cmx_hints){0}, pool, &search));
    assert_int_equal(search.selection.n, 1);
    cmx_search_polish(problem, &plan, &search);
    return search.fits[0];
}

TEST(a_refit_is_never_less_likely_than_the_truth)
{
    for (int trial = 0; trial < 48; trial++) {
        cmx_spread spread = (cmx_spread)(trial / CMX_N_FAMILIES % CMX_N_SPREADS);
        cmx_mixture truth = {.family = cmx_families[trial % CMX_N_FAMILIES], .k = 2 + trial % 5};
        double total = 0, mean = 30;

        for (cmx_cohort *c = truth.cohorts; c < truth.cohorts + truth.k; c++) {
            double sd = 2.5 * (spread == CMX_UNEQUAL ? 0.7 + gsl_rng_uniform(rng)
                                                     : pow(mean / 30, cmx_spread_power(spread)));

            *c = (cmx_cohort){0.1 + gsl_rng_uniform(rng), mean, sd, 0};
            total += c->weight;
            mean += sd * (2.5 + 4 * gsl_rng_uniform(rng));
        }
        for (int j = 0; j < truth.k; j++)
            truth.cohorts[j].weight /= total;

        cmx_sample sample = simulate(&truth, 1500, trial % 2 ? 0.5 : 0, rng, pool);
        cmx_problem problem;
        assert_true(cmx_problem_init(&problem, &sample, 1, sample.width, pool));
        cmx_fit fit = fit_one_model(&problem, truth.family, spread, truth.k, pool);
        assert_true(fit.converged);
        assert_true(fit.height.loglik >= cmx_loglik(&problem.exact, &truth));
    }
}

TEST(one_normal_cohort_has_the_textbook_estimates_and_errors)
{
    const size_t n = 400;
    cmx_sample sample = simulate(&(cmx_mixture){&cmx_normal, 1, {{1, 20, 3, 0}}}, n, 0, rng, pool);
    double mean = cmx_sample_mean(&sample), variance = 0;
    cmx_problem problem;

    for (size_t i = 0; i < n; i++)
        variance += pow(sample.classes[i].value - mean, 2) / (double)n;
    assert_true(cmx_problem_init(&problem, &sample, 1, 0, pool));
    cmx_fit fit = fit_one_model(&problem, &cmx_normal, CMX_EQUAL, 1, pool);
    cmx_model model = {&cmx_normal, CMX_EQUAL, CMX_FREE, 1, NULL, .limits = problem.limits};
    cmx_targets targets;
    cmx_estimate e[CMX_MAX_TARGETS];

    cmx_targets_init(&targets, &model, &fit.mixture, cmx_sample_span(&sample));
    assert_true(cmx_wald_estimates(&problem.exact, &model, &fit.mixture, &targets, 1, 0.95, e));
    assert_near(e[CMX_MEANS].value, mean, 1e-5);
    assert_near(e[CMX_SDS].value, sqrt(variance), 1e-5);
    assert_near(e[CMX_MEANS].se, sqrt(variance / (double)n), 1e-5);
    assert_near(e[CMX_SDS].se, sqrt(variance / (2 * (double)n)), 1e-5);
    assert_near(e[CMX_MEANS].upper - mean, 1.959964 * e[CMX_MEANS].se, 1e-5);
}

TEST(equal_normal_cohorts_part_midway)
{
    cmx_density density;
    cmx_cutoff cutoffs[CMX_MAX_CUTOFFS];
    cmx_interval span = {0, 30}, bands[CMX_MAX_CUTOFFS];
    double wrong[2];

    cmx_density_init(&density, &(cmx_mixture){&cmx_normal, 2, {{0.5, 10, 2, 0}, {0.5, 16, 2, 0}}});
    assert_int_equal(cmx_find_cutoffs(&density, span, cutoffs), 1);
    assert_near(cutoffs->size, 13, 1e-12);
    cmx_misassigned(&density, cutoffs, 1, span, &CMX_PERFECT_GEAR, wrong);
    assert_near(wrong[0], gsl_cdf_ugaussian_P(-1.5), 1e-8);
    /* The log odds rise by 6 / 2² for each unit of size. */
    assert_int_equal(cmx_undecided_bands(&density, span, 0.9, bands), 1);
    assert_near(bands->upper, 13 + log(9) / 1.5, 1e-8);
}

TEST(cutoffs_are_where_a_scan_finds_the_likeliest_cohort_changing)
{
    for (int trial = 0; trial < 150; trial++) {
        cmx_mixture mixture = {.family = cmx_families[trial % CMX_N_FAMILIES], .k = 3};
        cmx_cutoff cutoffs[CMX_MAX_CUTOFFS];
        cmx_density density;

        for (int j = 0; j < 3; j++)
            mixture.cohorts[j] =
                (cmx_cohort){0.05 + gsl_rng_uniform(rng), 20 + 30 * gsl_rng_uniform(rng),
                             1 + 9 * gsl_rng_uniform(rng), 0};
        cmx_density_init(&density, &mixture);
        int n = cmx_find_cutoffs(&density, (cmx_interval){5, 80}, cutoffs), passed = 0, leader = -1;
        for (int step = 0; step <= 1500; step++) {
            double size = 5 + step * 0.05, membership[3];

            for (; passed < n && cutoffs[passed].size < size; passed++)
                leader = cutoffs[passed].above;
            cmx_density_at(&density, size, size, membership);
            leader = step == 0 ? cmx_largest(membership, 3) : leader;
            assert_int_equal(cmx_largest(membership, 3), leader);
        }
    }
}

enum { SITES = 4, COMMON = 3 };

/* θ is two means and one log SD. */
static bool common_cohort(const void *context, const double *theta, size_t sample, int slot,
                          cmx_cohort *cohort)
{
    (void)context;
    (void)sample;
    *cohort = (cmx_cohort){0, theta[slot], exp(theta[2]), 0};
    return true;
}

static void common_derivatives(const void *context, const double *theta, size_t sample, int slot,
                               double *of_mean, double *of_log_sd)
{
    (void)context;
    (void)theta;
    (void)sample;
    for (int p = 0; p < COMMON; p++) {
        of_mean[p] = p == slot;
        of_log_sd[p] = p == 2;
    }
}

/* The shares are solved for anew at each θ, so differences give the profile's own derivatives. */
TEST(the_joint_fit_has_the_derivatives_of_its_profile)
{
    const double lower[COMMON] = {0, 0, -5}, upper[COMMON] = {100, 100, 5};
    double theta[COMMON] = {30.2, 39.5, log(3.1)}, direct = 0;
    cmx_grid grids[SITES];
    cmx_part parts[SITES];
    cmx_derivatives *d = cmx_pool_alloc(pool, 3, sizeof *d);

    for (int i = 0; i < SITES; i++) {
        cmx_mixture truth = {
            &cmx_normal, 2, {{0.2 * (i + 1), 30, 3, 0}, {0.8 - 0.2 * i, 40, 3, 0}}};
        cmx_sample sample = simulate(&truth, 400, 1, rng, pool);

        assert_true(cmx_grid_init(&grids[i], &sample, 1, pool));
        parts[i] = (cmx_part){&grids[i], 2, {true, true}, {0.5, 0.5}, 0};
    }

    cmx_joint joint = {{&cmx_normal, COMMON, lower, upper, common_cohort, common_derivatives, NULL},
                       parts,
                       SITES,
                       cmx_share_problem_new(4, pool)};
    cmx_objective profile = cmx_joint_objective(&joint);
    double loglik = profile.evaluate(&joint, theta, d);
    for (size_t i = 0; i < SITES; i++) {
        int slots[CMX_MAX_COHORTS];
        cmx_mixture mixture = cmx_joint_mixture(&joint, theta, i, slots);

        direct += cmx_loglik(&grids[i], &mixture);
    }
    assert_near(loglik, direct, 1e-4);
    for (int p = 0; p < COMMON; p++) {
        double unit = 1 / sqrt(d->stiffness[p]), step = 0.1 * unit;

        theta[p] += step;
        double rise = profile.evaluate(&joint, theta, &d[1]);
        theta[p] -= 2 * step;
        rise -= profile.evaluate(&joint, theta, &d[2]);
        theta[p] += step;
        assert_near(d->gradient[p] * unit, rise / 0.2, 0.01);
        assert_near(d->hessian[p * COMMON + p] * unit * unit,
                    (d[1].gradient[p] - d[2].gradient[p]) * unit / 0.2, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(newton_steps_find_a_maximum_inside_the_box_or_on_it),
        cmocka_unit_test(a_refit_is_never_less_likely_than_the_truth),
        cmocka_unit_test(one_normal_cohort_has_the_textbook_estimates_and_errors),
        cmocka_unit_test(equal_normal_cohorts_part_midway),
        cmocka_unit_test(cutoffs_are_where_a_scan_finds_the_likeliest_cohort_changing),
        cmocka_unit_test(the_joint_fit_has_the_derivatives_of_its_profile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
