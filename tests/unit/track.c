#include "support.h"
#include "track/curve_search.h"
#include "track/link.h"

#include <string.h>

enum { DATES = 6, AGES = 5 };

static void plain_stock(double *theta)
{
    const double values[CMX_CURVE_PARAMETERS] = {
        log(90),   log(0.6), 0.3,       0,         0,         log(1.1), 0,
        log(0.01), log(1e6), log(0.06), log(0.01), log(0.01), log(10),  log(0.3)};

    memcpy(theta, values, sizeof values);
}

TEST(the_curve_is_that_of_somers)
{
    const double amplitude = 0.7, phase = 0.2, birth = 2019.3, date = 2021.55;
    double now = amplitude * 0.6 * sin(2 * CMX_PI * (date - phase)) / (2 * CMX_PI);
    double then = amplitude * 0.6 * sin(2 * CMX_PI * (birth - phase)) / (2 * CMX_PI);
    double theta[CMX_CURVE_PARAMETERS];

    plain_stock(theta);
    cmx_curve curve = cmx_curve_at(theta, CMX_CV);
    assert_near(cmx_curve_mean(&curve, 2019, date), 90 * (1 - exp(-0.6 * (date - birth))), 1e-9);
    assert_near(cmx_curve_reaches(&curve, 45), 0.3 + log(2) / 0.6, 1e-9);
    theta[CMX_SEASON_COS] = amplitude * cos(2 * CMX_PI * phase);
    theta[CMX_SEASON_SIN] = amplitude * sin(2 * CMX_PI * phase);
    curve = cmx_curve_at(theta, CMX_CV);
    assert_near(cmx_curve_mean(&curve, 2019, date),
                90 * (1 - exp(-0.6 * (date - birth) - now + then)), 1e-9);
}

TEST(numbers_fall_at_z_and_the_last_age_holds_all_older_ones)
{
    double theta[CMX_CURVE_PARAMETERS], sum = 0;
    cmx_year_class young, old, all;

    plain_stock(theta);
    cmx_curve curve = cmx_curve_at(theta, CMX_CV);
    assert_true(cmx_year_class_at(&curve, 2019, 2021.5, false, &young));
    assert_true(cmx_year_class_at(&curve, 2019, 2021.5, true, &all));
    assert_false(cmx_year_class_at(&curve, 2021, 2021.2, false, &old));
    for (int years = 0; years < 30; years++) {
        assert_true(cmx_year_class_at(&curve, 2019 - years, 2021.5, false, &old));
        assert_near(old.log_number, young.log_number - 1.1 * years, 1e-9);
        assert_near(old.sd, 0.06 * old.mean, 1e-9);
        sum += exp(old.log_number);
    }
    assert_near(all.log_number, log(sum), 1e-9);
}

static void simulate_catches(const gsl_rng *rng, cmx_pool *pool, cmx_catches *catches)
{
    cmx_catch *of = cmx_pool_alloc(pool, DATES, sizeof *of);
    cmx_sample *samples = cmx_pool_alloc(pool, DATES, sizeof *samples);

    for (int i = 0; i < DATES; i++) {
        cmx_mixture truth = {.family = &cmx_normal, .k = AGES};
        double date = 2020.8 + i / 12.0;

        for (int j = 0; j < AGES; j++) {
            double mean = 90 * (1 - exp(-0.6 * (date - 2020.3 + j)));
            truth.cohorts[j] = (cmx_cohort){exp(-1.1 * j) * expm1(-1.1) / expm1(-1.1 * AGES), mean,
                                            0.06 * mean, 0};
        }
        samples[i] = simulate(&truth, 600, 1, rng, pool);
        of[i] = (cmx_catch){.sample = &samples[i], .scale = 1, .date = date};
    }
    assert_true(cmx_catches_init(catches, of, DATES, pool));
}

static void fit_stock(const cmx_family *family, const cmx_catches *catches, cmx_pool *pool,
                      cmx_curve_fit *found)
{
    cmx_plan plan = {{family}, {CMX_UNEQUAL}, 1, 1, .seed = 1};
    cmx_stock_knowledge known = {.growth = CMX_EITHER_CURVE};

    assert_true(
        cmx_search_curves(&(cmx_curve_question){catches, &known, &plan, 0, {NULL}}, pool, found));
}

TEST(the_search_finds_the_curve_that_the_sizes_came_from)
{
    cmx_catches catches;
    cmx_curve_fit found;

    simulate_catches(rng, pool, &catches);
    fit_stock(&cmx_normal, &catches, pool, &found);
    assert_near(exp(found.best.x[CMX_LOG_LINF]), 90, 5);
    assert_near(exp(found.best.x[CMX_LOG_K]), 0.6, 0.05);
    assert_near(remainder(found.best.x[CMX_BIRTH] - 0.3, 1), 0, 0.03);
    assert_false(cmx_is_seasonal(&found.best));
    assert_near(found.best.dispersion, 1.1, 0.1001);
}

/* At the top, a step of h standard errors along any direction costs h²/2. */
TEST(the_fit_is_at_the_top_and_its_errors_are_the_curvature_there)
{
    cmx_catches catches;

    simulate_catches(rng, pool, &catches);
    for (int f = 0; f < 3; f++) {
        cmx_curve_fit found;
        cmx_stock *s = &found.best;

        fit_stock(cmx_families[f], &catches, pool, &found);
        cmx_stock_climb(s, &found.scoring, 200, 1e-7);
        for (int direction = 0; direction < cmx_stock_shared(s); direction++) {
            const double h = 0.01;
            double up =
                cmx_stock_height(s, cmx_stock_moved(s, &found.scoring, direction, h)) - s->height;
            double down =
                cmx_stock_height(s, cmx_stock_moved(s, &found.scoring, direction, -h)) - s->height;

            assert_near((up - down) / (2 * h), 0, 0.15);
            if (direction <= CMX_BIRTH)
                assert_near(-(up + down) / (h * h), 1, 0.25);
        }
    }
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
        cmocka_unit_test(numbers_fall_at_z_and_the_last_age_holds_all_older_ones),
        cmocka_unit_test(the_search_finds_the_curve_that_the_sizes_came_from),
        cmocka_unit_test(the_fit_is_at_the_top_and_its_errors_are_the_curvature_there),
        cmocka_unit_test(cohorts_keep_their_track_past_a_recruit_and_a_missed_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
