#include "bayes/conjugate.h"
#include "model/goodness.h"
#include "model/objective.h"
#include "model/regroup.h"
#include "support.h"

static cmx_mixture three_cohorts(const cmx_family *family)
{
    return (cmx_mixture){family, 3, {{0.5, 40, 4, 0}, {0.3, 58, 6, 0}, {0.2, 71, 7, 0}}};
}

static double reference_probability(const cmx_mixture *m, int j, double lower, double upper)
{
    const cmx_cohort *c = &m->cohorts[j];

    return c->weight * (reference_cdf(m->family, c, upper) - reference_cdf(m->family, c, lower));
}

/* The definition in docs/methods.md, from GSL's distribution functions. */
static double reference_loglik(const cmx_sample *sample, const cmx_mixture *m)
{
    double loglik = 0, caught = 0;

    for (int j = 0; j < m->k; j++)
        caught += reference_probability(m, j, sample->gear.range.lower, sample->gear.range.upper);
    for (size_t i = 0; i < sample->n_classes; i++) {
        const cmx_class *c = &sample->classes[i];
        double p = 0;

        for (int j = 0; j < m->k; j++)
            p += reference_probability(m, j, c->lower, c->upper);
        loglik += c->count * log(p / caught / cmx_class_measure(c->lower, c->upper));
        for (int j = 0; sample->known && j < m->k; j++)
            if (sample->known[3 * i + (size_t)j] > 0)
                loglik += sample->known[3 * i + (size_t)j] *
                          log(reference_probability(m, j, c->lower, c->upper) / p);
    }
    return loglik;
}

/* Gives the sample a range below, an open class above, and some known animals. */
static void complicate(cmx_sample *sample, cmx_mixture *mixture, cmx_pool *pool)
{
    *sample = cmx_sample_slice(sample, 1, sample->n_classes - 1);
    sample->gear.range.lower = sample->classes->lower;
    sample->classes[sample->n_classes - 1].upper = INFINITY;
    sample->n_groups = 3;
    sample->known = cmx_pool_alloc(pool, 3 * sample->n_classes, sizeof *sample->known);
    for (int j = 0; j < 3; j++) {
        size_t i = 0;

        while (sample->classes[i].upper < mixture->cohorts[j].mean)
            i++;
        sample->known[3 * i + (size_t)j] = 1;
        mixture->cohorts[j].label = j + 1;
    }
}

TEST(a_class_probability_matches_gsl_at_any_width_and_shape)
{
    for (int trial = 0; trial < 3000; trial++) {
        const cmx_family *family = cmx_families[trial % CMX_N_FAMILIES];
        cmx_cohort cohort = {1, 50, 50 * exp(-4.5 * gsl_rng_uniform(rng) + 0.5), 0};
        double lower = cohort.mean + cohort.sd * (7 * gsl_rng_uniform(rng) - 4);
        double upper =
            trial % 7 == 0 ? INFINITY : lower + cohort.sd * exp(6 * gsl_rng_uniform(rng) - 4);
        cmx_component component;

        lower = trial % 7 == 1 ? -INFINITY : lower;
        assert_true(cmx_component_init(&component, family, cohort.mean, cohort.sd));
        double want = reference_cdf(family, &cohort, upper) - reference_cdf(family, &cohort, lower);
        assert_near(exp(cmx_class_log_density(&component, lower, upper, NULL)) *
                        cmx_class_measure(lower, upper),
                    want, 1e-5 * want + 1e-12);
    }
}

TEST(the_likelihood_matches_its_definition)
{
    const double widths[] = {0.05, 1, 4, 12};

    for (int trial = 0; trial < 32; trial++) {
        cmx_mixture truth = three_cohorts(cmx_families[trial % CMX_N_FAMILIES]);
        cmx_sample sample = simulate(&truth, 800, widths[trial / CMX_N_FAMILIES % 4], rng, pool);
        cmx_grid grid;

        if (trial >= 16)
            complicate(&sample, &truth, pool);
        assert_true(cmx_grid_init(&grid, &sample, 1, pool));
        assert_near(cmx_loglik(&grid, &truth), reference_loglik(&sample, &truth), 2e-4);
    }
}

TEST(an_outlier_keeps_its_exact_log_density)
{
    cmx_mixture one = {&cmx_normal, 1, {{1, 0, 1, 0}}};
    cmx_sample sample = {(cmx_class[]){{0, 0, 0, .count = 1}, {100, 100, 100, .count = 1}}, 2,
                         .gear = CMX_PERFECT_GEAR};
    cmx_grid grid;

    assert_true(cmx_grid_init(&grid, &sample, 1, pool));
    assert_near(cmx_loglik(&grid, &one), -log(2 * CMX_PI) - 5000, 1e-9);
}

static void check_derivatives(const cmx_grid *grid, const cmx_model *model, const cmx_mixture *at)
{
    cmx_map map;
    cmx_derivatives derivatives, above, below;
    double theta[CMX_MAX_PARAMETERS];

    cmx_map_pack(&map, model, at, theta);
    assert_true(isfinite(cmx_total(cmx_height_derivatives(grid, &map, theta, &derivatives))));
    for (int p = 0; p < map.n; p++) {
        if (cmx_map_holds(&map, p))
            continue;

        double unit = 1 / sqrt(derivatives.stiffness[p]), step = 1e-3 * unit, own = theta[p];
        theta[p] = own + step;
        double rise = cmx_total(cmx_height_derivatives(grid, &map, theta, &above));
        theta[p] = own - step;
        rise -= cmx_total(cmx_height_derivatives(grid, &map, theta, &below));
        theta[p] = own;
        assert_near(derivatives.gradient[p] * unit, rise / (2 * step) * unit, 1e-4);
        for (int q = 0; q < map.n; q++)
            if (!cmx_map_holds(&map, q))
                assert_near(derivatives.hessian[p * map.n + q],
                            (above.gradient[q] - below.gradient[q]) / (2 * step),
                            1e-4 * sqrt(derivatives.stiffness[q]) / unit);
    }
}

/* The width is no round share of an SD, where a difference could straddle two quadrature rules. */
TEST(derivatives_match_finite_differences_in_every_model)
{
    cmx_fixed fixed = {.held = {{false, true}, {false, false, true}, {false, true}},
                       .value = {{0, 0.35}, {0, 0, 70}, {0, 5}}};
    cmx_conjugate firm = {{20, 30, 5}, {38, 60, 75}, 3, 3, .mean_sd = 1, .shape = 20, .rate = 300};
    cmx_prior prior = cmx_conjugate_prior(&firm);

    for (int trial = 0; trial < CMX_N_FAMILIES * CMX_N_SPREADS * CMX_N_SPACINGS * 4; trial++) {
        cmx_mixture truth = three_cohorts(cmx_families[trial % CMX_N_FAMILIES]);
        cmx_sample sample = simulate(&truth, 300, 2.3, rng, pool);
        cmx_grid grid;

        if (trial / 64 % 2)
            complicate(&sample, &truth, pool);
        cmx_model model = {truth.family,
                           (cmx_spread)(trial / 4 % 4),
                           (cmx_spacing)(trial / 16 % 4),
                           3,
                           trial >= 128 ? &fixed : NULL,
                           .limits = cmx_limits_for(&sample, 2)};
        assert_true(cmx_grid_init(&grid, &sample, 1, pool));
        check_derivatives(&grid, &model, &truth);
        model.prior = &prior;
        cmx_grid_set_background(&grid, 0.1, cmx_sample_span(&sample));
        check_derivatives(&grid, &model, &truth);
    }
}

TEST(condensed_sizes_keep_the_likelihood)
{
    cmx_mixture truth = three_cohorts(&cmx_gamma);
    cmx_sample sample = simulate(&truth, 50000, 0, rng, pool), condensed;
    cmx_grid whole, few;

    assert_true(cmx_condense(&sample, 1024, pool, &condensed));
    assert_in_range(condensed.n_classes, 500, 1024);
    assert_true(cmx_grid_init(&whole, &sample, 1, pool) &&
                cmx_grid_init(&few, &condensed, 1, pool));
    assert_near(cmx_loglik(&few, &truth), cmx_loglik(&whole, &truth), 1e-4);
}

TEST(regrouping_shares_a_class_that_straddles_an_edge)
{
    cmx_sample sample = tabulate(4, (double[]){1, 10, 100}, 3, pool), wider;

    assert_true(cmx_regroup(&sample, 5, 10, pool, &wider));
    assert_int_equal(wider.n_classes, 2);
    assert_near(wider.classes[0].count, 6, 1e-12);
    assert_near(wider.classes[1].count, 105, 1e-12);
}

/* With the true model and no fitting, 1 p-value in 10 should be under 0.1. */
TEST(the_test_of_fit_holds_its_level_on_sparse_and_exact_sizes)
{
    cmx_mixture truth = three_cohorts(&cmx_normal);

    for (int exact = 0; exact < 2; exact++) {
        double rejected = 0;

        for (int trial = 0; trial < 600; trial++) {
            cmx_sample sample = simulate(&truth, 200, exact ? 0 : 0.1, rng, pool);
            cmx_goodness goodness;

            assert_true(cmx_goodness_of(&sample, 1, &truth, 0, &goodness));
            rejected += cmx_goodness_p(&goodness, 1) < 0.1;
        }
        assert_near(rejected / 600, 0.1, 0.045);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_class_probability_matches_gsl_at_any_width_and_shape),
        cmocka_unit_test(the_likelihood_matches_its_definition),
        cmocka_unit_test(an_outlier_keeps_its_exact_log_density),
        cmocka_unit_test(derivatives_match_finite_differences_in_every_model),
        cmocka_unit_test(condensed_sizes_keep_the_likelihood),
        cmocka_unit_test(regrouping_shares_a_class_that_straddles_an_edge),
        cmocka_unit_test(the_test_of_fit_holds_its_level_on_sparse_and_exact_sizes),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
