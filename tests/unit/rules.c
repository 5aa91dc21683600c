#include "fit/selection.h"
#include "rules/dispersion.h"
#include "rules/heaping.h"
#include "rules/spikes.h"
#include "rules/strays.h"
#include "support.h"

static const cmx_mixture perch = {
    &cmx_gamma, 3, {{0.5, 70, 6, 0}, {0.35, 120, 10, 0}, {0.15, 160, 13, 0}}};

static cmx_goodness goodness_of(const cmx_sample *sample, const cmx_mixture *mixture)
{
    cmx_goodness goodness;

    assert_true(cmx_goodness_of(sample, 1, mixture, 0, &goodness));
    return goodness;
}

TEST(clean_samples_trigger_no_rule_more_than_1_time_in_100)
{
    const double widths[] = {0.1, 1, 5};
    int strays = 0, heaps = 0, rough = 0, lattices = 0, spikes = 0;

    for (size_t trial = 0; trial < 900; trial++) {
        cmx_sample sample = simulate(&perch, 100 << trial % 5, widths[trial % 3], rng, pool);
        cmx_kept kept = cmx_strays_by_gap(&sample, 1);
        cmx_goodness goodness = goodness_of(&sample, &perch);

        strays += kept.end - kept.first < sample.n_classes;
        heaps += cmx_find_heaping(&sample, 1, pool).step > 0;
        rough += cmx_is_overdispersed(&goodness);
        lattices += cmx_find_lattices(&sample, 1, (cmx_lattice[2]){{0}});

        cmx_steps steps = cmx_steps_of(&sample, 1, pool);
        for (int i = 0; i < steps.n; i++)
            spikes += cmx_spike_at(&steps, i) > 0;
    }
    assert_true(strays <= 9 && heaps <= 9 && rough <= 9 && lattices + spikes <= 2);
}

TEST(slips_at_both_ends_are_strays_even_in_pairs)
{
    cmx_sample sample = simulate(&perch, 300, 0, rng, pool);
    const double slips[] = {7, 1200, 1600};
    const size_t places[] = {0, 298, 299};

    for (int i = 0; i < 3; i++)
        sample.classes[places[i]] = (cmx_class){slips[i], slips[i], slips[i], .count = 1};
    cmx_kept kept = cmx_strays_by_gap(&sample, 1);
    assert_true(kept.first == 1 && kept.end == 298);
}

TEST(a_cohort_of_one_far_animal_is_a_stray_but_one_of_ten_is_not)
{
    for (int far = 1; far <= 10; far += 9) {
        cmx_sample sample =
            tabulate(10, (double[]){5, 25, 40, 25, 5, 0, 0, 0, 0, 0, far}, 11, pool);
        cmx_mixture fit = {
            &cmx_normal, 2, {{100.0 / (100 + far), 12, 1, 0}, {far / (100.0 + far), 20, 1, 0}}};

        assert_int_equal(cmx_strays_by_fit(&sample, 1, &fit).end < 11, far == 1);
    }
}

TEST(heaps_on_fives_and_on_tens_are_told_apart)
{
    for (int period = 5; period <= 10; period += 5) {
        cmx_sample sample = simulate(&perch, 1500, 1, rng, pool);

        for (size_t i = 0; i < sample.n_classes; i++)
            sample.classes[i].count *= fmod(sample.classes[i].value, period) == 0 ? 3 : 1;
        assert_near(cmx_find_heaping(&sample, 1, pool).step, period, 0);
    }
}

TEST(narrow_cohorts_on_round_numbers_are_not_heaps)
{
    cmx_mixture instars = {&cmx_normal, 3, {{0.4, 20, 0.9, 0}, {0.3, 30, 1, 0}, {0.3, 45, 1.2, 0}}};
    cmx_sample sample = simulate(&instars, 20000, 1, rng, pool);

    assert_near(cmx_find_heaping(&sample, 1, pool).step, 0, 0);
}

TEST(raised_counts_show_their_factor_and_a_wrong_model_shows_none)
{
    cmx_sample sample = simulate(&perch, 2000, 1, rng, pool);
    cmx_goodness misfit = goodness_of(&sample, &(cmx_mixture){&cmx_normal, 1, {{1, 100, 35, 0}}});

    assert_false(cmx_is_overdispersed(&misfit));
    for (size_t i = 0; i < sample.n_classes; i++)
        sample.classes[i].count *= 12;
    cmx_goodness raised = goodness_of(&sample, &perch);
    assert_true(cmx_is_overdispersed(&raised));
    assert_near(cmx_dispersion(&raised), 12, 5);
    assert_near(cmx_raising_factor(&sample, 1), 12, 0);
}

static cmx_flaw flaw_of(cmx_cohort first, cmx_cohort second, double least_caught)
{
    cmx_model model = {&cmx_normal, CMX_UNEQUAL, .k = 2,
                       .limits = {.sd = {0.03, 100}, .sd_ratio = 16}};

    return cmx_flaw_of(&model, &(cmx_mixture){&cmx_normal, 2, {first, second}},
                       &(cmx_gear){.range = {least_caught, INFINITY}});
}

TEST(each_flaw_of_shape_is_named)
{
    const cmx_cohort young = {0.5, 10, 1.6, 0};

    assert_int_equal(flaw_of(young, (cmx_cohort){0.5, 16, 2, 0}, -INFINITY), CMX_SOUND);
    assert_int_equal(flaw_of(young, (cmx_cohort){0.5, 16, 0.1, 0}, -INFINITY), CMX_COLLAPSED);
    assert_int_equal(flaw_of(young, (cmx_cohort){0.5, 14, 6, 0}, -INFINITY), CMX_OUT_OF_ORDER);
    assert_int_equal(flaw_of(young, (cmx_cohort){0.5, 11, 1.6, 0}, -INFINITY), CMX_TOO_CLOSE);
    assert_int_equal(flaw_of(young, (cmx_cohort){0.5, 16, 2, 0}, 13), CMX_UNSEEN);
}

/* Ranks two candidates for 1,000 animals, of which the one at `lowest` has the smaller BIC. */
static void check_passed_over(cmx_candidate first, cmx_candidate second, size_t lowest,
                              cmx_flaw flaw)
{
    cmx_selection selection = {(cmx_candidate[]){first, second}, 2, 1000, .n_effective = 1000};

    cmx_rank(&selection, &(cmx_plan){.any_shape = false});
    assert_true(selection.lowest == lowest && selection.best == 1 - lowest);
    assert_int_equal(selection.candidates[lowest].flaw, flaw);
    cmx_rank(&selection, &(cmx_plan){.any_shape = true});
    assert_int_equal(selection.best, lowest);
}

TEST(flaws_beside_a_rival_lose_unless_overruled)
{
    cmx_candidate free = {.spread = CMX_UNEQUAL,
                          .k = 4,
                          .df = 11,
                          .loglik = -3000,
                          .least_share = 0.1,
                          .least_separation = 4};
    cmx_candidate tied = {.spread = CMX_EQUAL,
                          .k = 5,
                          .df = 10,
                          .loglik = -2999,
                          .least_share = 0.1,
                          .least_separation = 1.4};
    check_passed_over(free, tied, 1, CMX_SPLIT);

    tied.least_separation = 4;
    tied.least_share = 0.002;
    check_passed_over(free, tied, 1, CMX_TOO_FEW);

    cmx_candidate broad = {.k = 1, .df = 2, .loglik = -3029, .least_share = 1, .greatest_cv = 0.5};
    free.greatest_cv = 0.1;
    check_passed_over(broad, free, 0, CMX_TOO_BROAD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_samples_trigger_no_rule_more_than_1_time_in_100),
        cmocka_unit_test(slips_at_both_ends_are_strays_even_in_pairs),
        cmocka_unit_test(a_cohort_of_one_far_animal_is_a_stray_but_one_of_ten_is_not),
        cmocka_unit_test(heaps_on_fives_and_on_tens_are_told_apart),
        cmocka_unit_test(narrow_cohorts_on_round_numbers_are_not_heaps),
        cmocka_unit_test(raised_counts_show_their_factor_and_a_wrong_model_shows_none),
        cmocka_unit_test(each_flaw_of_shape_is_named),
        cmocka_unit_test(flaws_beside_a_rival_lose_unless_overruled),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
