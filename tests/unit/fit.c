#include "fit/search.h"
#include "fit/together.h"
#include "infer/standard_errors.h"
#include "model/joint.h"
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

/* Four samples whose shares differ, pooled and then parted. */
static void make_sites(const gsl_rng *rng, cmx_pool *pool, cmx_problem *problem)
{
    const cmx_mixture both = {&cmx_normal, 2, {{0.5, 30, 3, 0}, {0.5, 40, 3, 0}}};
    cmx_sample sample = simulate(&both, 1600, 1, rng, pool);
    cmx_clusters rows = {0};
    cmx_partition *parts = cmx_pool_alloc(pool, 1, sizeof *parts);

    for (const cmx_class *c = sample.classes; c < sample.classes + sample.n_classes; c++)
        for (size_t site = 0; site < 4; site++)
            cmx_clusters_add(
                &rows,
                (cmx_clustered){c->value,
                                c->count * (c->value < 35 ? 1 + (double)site : 4 - (double)site),
                                site, 0},
                pool);
    assert_true(cmx_partition_init(parts, &sample, &rows, (int[]){0}, pool));
    assert_true(cmx_problem_init(problem, &sample, 1, 1, pool));
    assert_true(cmx_part_problem(problem, parts, pool));
}

static void check_derivatives(const cmx_grid *grid, const cmx_model *model, const cmx_mixture *at,
                              cmx_pool *pool)
{
    cmx_derivatives *d = cmx_pool_alloc(pool, 3, sizeof *d);
    double theta[CMX_MAX_PARAMETERS];
    cmx_map map;

    cmx_map_pack(&map, model, at, theta);
    assert_true(isfinite(cmx_total(cmx_height_derivatives(grid, &map, theta, d))));
    for (int p = 0; p < map.n; p++) {
        double unit = 1 / sqrt(d->stiffness[p]), step = 0.01 * unit;

        if (cmx_map_holds(&map, p))
            continue;
        theta[p] += step;
        double rise = cmx_total(cmx_height_derivatives(grid, &map, theta, &d[1]));
        theta[p] -= 2 * step;
        rise -= cmx_total(cmx_height_derivatives(grid, &map, theta, &d[2]));
        theta[p] += step;
        assert_near(d->gradient[p] * unit, rise / 0.02, 0.01);
        assert_near(d->hessian[p * map.n + p] * unit * unit,
                    (d[1].gradient[p] - d[2].gradient[p]) * unit / 0.02, 0.02);
    }
}

/* The tilts are solved for anew at each θ, so differences give the peak's own derivatives. */
TEST(the_joint_fit_has_the_derivatives_of_its_peak)
{
    const cmx_mixture at = {&cmx_gamma, 2, {{0.4, 30.4, 3.2, 0}, {0.6, 39.5, 2.9, 0}}};
    cmx_problem problem;

    make_sites(rng, pool, &problem);
    check_derivatives(&problem.fine,
                      &(cmx_model){&cmx_gamma, CMX_UNEQUAL, .k = 2, .limits = problem.limits}, &at,
                      pool);
}

TEST(the_joint_likelihood_is_the_integral_over_the_tilts)
{
    const cmx_mixture at = {&cmx_normal, 2, {{0.4, 30, 3, 0}, {0.6, 40, 3, 0}}};
    cmx_problem problem;
    double integral = 0;

    make_sites(rng, pool, &problem);
    for (size_t site = 0; site < 4; site++) {
        cmx_grid part = cmx_grid_part(&problem.fine, site);
        double heights[801];

        /* Only the difference of the two tilts matters, and it has twice their variance. */
        for (int i = 0; i <= 800; i++) {
            double tilt = (i - 400) / 100.0, odds = 1.5 * exp(tilt);
            cmx_mixture own = {
                &cmx_normal, 2, {{1 / (1 + odds), 30, 3, 0}, {odds / (1 + odds), 40, 3, 0}}};

            heights[i] = cmx_loglik(&part, &own) + log(0.01 / sqrt(4 * CMX_PI)) - tilt * tilt / 4;
        }
        integral += cmx_softmax(heights, 801);
    }
    assert_near(cmx_joint_loglik(&problem.fine, &at), integral, 0.02);
}

TEST(known_ages_have_exact_derivatives_however_they_were_chosen)
{
    const cmx_ages ages = {4, {1, 2, 5, 6}, true};
    const cmx_mixture truth = {
        &cmx_normal, 4, {{0.3, 20, 2, 1}, {0.3, 30, 3, 2}, {0.2, 45, 4, 3}, {0.2, 45.5, 4, 4}}};
    cmx_sample sample = simulate(&truth, 800, 1, rng, pool);
    cmx_grid grid;

    sample.n_groups = 4;
    sample.known = cmx_pool_alloc(pool, 4 * sample.n_classes, sizeof *sample.known);
    for (size_t i = 0; i < sample.n_classes; i++)
        sample.known[4 * i + (sample.classes[i].value < 25   ? 0
                              : sample.classes[i].value < 37 ? 1
                                                             : 2 + i % 2)] =
            floor(sample.classes[i].count / 4);
    for (int variant = 0; variant < 8; variant++) {
        sample.known_by_group = variant & 1;
        sample.gear = variant & 2 ? cmx_gear_within((cmx_interval){sample.classes->lower, INFINITY})
                                  : CMX_PERFECT_GEAR;
        assert_true(cmx_grid_init(&grid, &sample, 1, pool));
        check_derivatives(&grid,
                          &(cmx_model){&cmx_normal, CMX_CV, variant & 4 ? CMX_GROWTH : CMX_FREE, 4,
                                       .limits = cmx_limits_for(&sample, 1), .ages = &ages},
                          &truth, pool);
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
        cmocka_unit_test(the_joint_fit_has_the_derivatives_of_its_peak),
        cmocka_unit_test(the_joint_likelihood_is_the_integral_over_the_tilts),
        cmocka_unit_test(known_ages_have_exact_derivatives_however_they_were_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
