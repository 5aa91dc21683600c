#include "model/likelihood.h"
#include "support.h"
#include "track/curve_search.h"
#include "track/link.h"

enum { DATES = 6, AGES = 3 };

static cmx_curve plain_curve(void)
{
    return (cmx_curve){
        {log(90), log(0.6), 0.3, [CMX_LOG_SPREAD] = log(3), [CMX_POWER] = 1}, 50, 0.01};
}

TEST(the_curve_is_that_of_somers)
{
    const double amplitude = 0.7, phase = 0.2, birth = 2019.3, date = 2021.55;
    cmx_curve curve = plain_curve();
    double now = amplitude * 0.6 * sin(2 * CMX_PI * (date - phase)) / (2 * CMX_PI);
    double then = amplitude * 0.6 * sin(2 * CMX_PI * (birth - phase)) / (2 * CMX_PI);

    assert_near(cmx_curve_mean(&curve, 2019, date), 90 * (1 - exp(-0.6 * (date - birth))), 1e-9);
    assert_near(cmx_curve_reaches(&curve, 45), 0.3 + log(2) / 0.6, 1e-9);
    assert_near(cmx_curve_sd(&curve, 25), 1.5, 1e-12);
    curve.theta[CMX_SEASON_COS] = amplitude * cos(2 * CMX_PI * phase);
    curve.theta[CMX_SEASON_SIN] = amplitude * sin(2 * CMX_PI * phase);
    assert_near(cmx_curve_mean(&curve, 2019, date),
                90 * (1 - exp(-0.6 * (date - birth) - now + then)), 1e-9);
}

static void simulate_visits(const gsl_rng *rng, cmx_pool *pool, cmx_visit *visits)
{
    cmx_curve curve = plain_curve();
    cmx_problem *problems = cmx_pool_alloc(pool, DATES, sizeof *problems);

    for (int i = 0; i < DATES; i++) {
        cmx_mixture truth = {.family = &cmx_normal, .k = AGES};
        double date = 2020.8 + i / 12.0;

        for (int j = 0; j < AGES; j++) {
            double mean = cmx_curve_mean(&curve, 2020 - j, date);
            truth.cohorts[j] = (cmx_cohort){(3 - j) / 6.0, mean, cmx_curve_sd(&curve, mean), 0};
        }

        cmx_sample sample = simulate(&truth, 400, 1.3, rng, pool);
        assert_true(cmx_problem_init(&problems[i], &sample, 1, sample.width, pool));
        visits[i] = (cmx_visit){&problems[i], date, .trusted = 150};
    }
}

/* The shares are solved for anew at each θ, so differences give the profile's own derivatives. */
TEST(the_joint_fit_has_the_derivatives_of_its_profile)
{
    cmx_visit visits[DATES];
    cmx_stock stock = {plain_curve(), &cmx_normal, .fine = true};
    cmx_derivatives here, above, below;

    simulate_visits(rng, pool, visits);
    assert_true(cmx_stock_take_visits(&stock, visits, DATES, pool));
    stock.curve.theta[CMX_SEASON_COS] = stock.curve.theta[CMX_SEASON_SIN] = 0.01;
    cmx_stock_populate(&stock, AGES + 0.2);

    cmx_joint joint = cmx_stock_joint(&stock);
    cmx_objective profile = cmx_joint_objective(&joint);
    double *theta = stock.curve.theta, direct = 0, loglik = profile.evaluate(&joint, theta, &here);
    for (size_t i = 0; i < DATES; i++) {
        int years[CMX_MAX_COHORTS];
        cmx_mixture mixture = cmx_stock_mixture(&stock, i, years);
        direct += cmx_loglik(&visits[i].problem->exact, &mixture);
        assert_int_equal(years[0], 2020);
    }
    assert_near(loglik, direct, 1e-4);
    for (int p = 0; p < profile.n; p++) {
        double unit = 1 / sqrt(here.stiffness[p]), step = 0.1 * unit;

        theta[p] += step;
        double rise = profile.evaluate(&joint, theta, &above);
        theta[p] -= 2 * step;
        rise -= profile.evaluate(&joint, theta, &below);
        theta[p] += step;
        assert_near(here.gradient[p] * unit, rise / 0.2, 0.01);
        assert_near(here.hessian[p * profile.n + p] * unit * unit,
                    (above.gradient[p] - below.gradient[p]) * unit / 0.2, 0.01);
    }
}

TEST(the_search_finds_the_curve_that_the_sizes_came_from)
{
    cmx_visit visits[DATES];
    cmx_plan plan = {{&cmx_normal}, {CMX_EQUAL, CMX_CV}, 1, 2, .seed = 1};
    cmx_curve_fit found;

    simulate_visits(rng, pool, visits);
    assert_true(cmx_search_curves(visits, DATES, &plan, false, 0, pool, &found));
    assert_near(exp(found.best.curve.theta[CMX_LOG_LINF]), 90, 2);
    assert_near(exp(found.best.curve.theta[CMX_LOG_K]), 0.6, 0.03);
    assert_near(remainder(found.best.curve.theta[CMX_BIRTH] - 0.3, 1), 0, 0.02);
    assert_int_equal(found.best.spread, CMX_CV);
    assert_near(found.dispersion, 1, 0);
}

TEST(cohorts_keep_their_track_past_a_recruit_and_a_missed_date)
{
    cmx_sightings seen[] = {
        {2, {{0.0, 30, 2, 60, 0.6, 0}, {0.0, 55, 3, 40, 0.4, 0}}},
        {1, {{0.1, 34, 2, 100, 1, 0}}},
        {3, {{0.2, 12, 1, 20, 0.2, 0}, {0.2, 37, 2, 50, 0.5, 0}, {0.2, 59, 3, 30, 0.3, 0}}},
    };
    int tracks;

    cmx_link(&(cmx_drift){0.6, 90, 60}, seen, 3, &tracks);
    assert_int_equal(tracks, 3);
    assert_int_equal(seen[1].at[0].track, seen[0].at[0].track);
    assert_int_equal(seen[2].at[1].track, seen[0].at[0].track);
    assert_int_equal(seen[2].at[2].track, seen[0].at[1].track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_curve_is_that_of_somers),
        cmocka_unit_test(the_joint_fit_has_the_derivatives_of_its_profile),
        cmocka_unit_test(the_search_finds_the_curve_that_the_sizes_came_from),
        cmocka_unit_test(cohorts_keep_their_track_past_a_recruit_and_a_missed_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
