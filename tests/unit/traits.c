#include "support.h"
#include "traits/resample.h"
#include "traits/search.h"

#include <gsl/gsl_randist.h>

/* Two groups of two correlated traits, `gap` apart in the second. Each animal has `copies` rows. */
static cmx_animals two_groups(int n, double gap, bool labelled, int copies, const gsl_rng *rng,
                              cmx_pool *pool)
{
    cmx_animals animals = {.n_traits = 2, .n_groups = labelled ? 2 : 0};

    for (int i = 0; i < n; i++) {
        double x[2];
        int group = i % 4 == 0;

        gsl_ran_bivariate_gaussian(rng, 3, 5, 0.6, &x[0], &x[1]);
        x[0] += 40 + group;
        x[1] += 80 + gap * group;
        for (int copy = 0; copy < copies; copy++)
            assert_true(cmx_animals_add(&animals, x,
                                        (cmx_animal){1, 0, labelled ? group + 1 : 0, 0}, pool));
    }
    return animals;
}

static cmx_candidate fit(const cmx_animals *animals, const cmx_family *family, int k,
                         cmx_cloud *cloud, cmx_groups *groups, cmx_pool *pool)
{
    cmx_plan plan = {{family}, {CMX_EQUAL}, 1, 1, cmx_max_int(k, 1), k, .seed = 1};
    cmx_selection selection;

    assert_int_equal(cmx_cloud_init(cloud, animals, family, 1, pool), -1);
    assert_true(cmx_search_groups(cloud, 1, &plan, pool, &selection, groups));
    return *cmx_best(&selection);
}

TEST(the_likelihood_is_that_of_the_reported_groups)
{
    cmx_animals animals = two_groups(600, 25, false, 1, rng, pool);

    for (int logs = 0; logs < 2; logs++) {
        cmx_cloud cloud;
        cmx_groups groups;
        cmx_candidate best =
            fit(&animals, logs ? &cmx_lognormal : &cmx_normal, 2, &cloud, &groups, pool);
        double loglik = 0;

        for (size_t i = 0; i < animals.n; i++) {
            const double *x = cmx_traits_of(&animals, i);
            double u = logs ? log(x[0]) : x[0], v = logs ? log(x[1]) : x[1], density = 0;

            for (const cmx_group *g = groups.groups; g < groups.groups + 2; g++) {
                double of_u = sqrt(g->covariance[0]), of_v = sqrt(g->covariance[3]);
                density += g->weight *
                           gsl_ran_bivariate_gaussian_pdf(u - g->mean[0], v - g->mean[1], of_u,
                                                          of_v, g->covariance[1] / (of_u * of_v));
            }
            loglik += log(logs ? density / (x[0] * x[1]) : density);
        }
        assert_near(best.loglik, loglik, 1e-3);
        assert_int_equal(best.df, 1 + 4 + 3);
    }
}

TEST(the_search_recovers_the_groups_and_their_distance)
{
    cmx_animals animals = two_groups(4000, 18, false, 1, rng, pool);
    cmx_cloud cloud;
    cmx_groups groups;

    assert_int_equal(fit(&animals, &cmx_normal, 0, &cloud, &groups, pool).k, 2);
    assert_near(groups.groups[1].weight, 0.25, 0.01);
    assert_near(groups.groups[1].mean[1], 98, 0.5);
    assert_near(groups.groups[0].covariance[1], 0.6 * 3 * 5, 0.8);
    assert_near(cmx_group_separation(&groups, 0, 1),
                sqrt((1.0 / 9 - 2 * 0.6 * 18 / 15 + 18.0 * 18 / 25) / (1 - 0.36)), 0.15);
}

TEST(a_missing_trait_leaves_the_other_to_decide)
{
    cmx_groups groups = {
        &cmx_normal, 2, 2, {{0.7, {10, 5}, {4, 1, 1, 9}, 0}, {0.3, {14, 8}, {1, 0, 0, 4}, 0}}};
    double membership[2], first = 0.7 * gsl_ran_gaussian_pdf(2, 3),
                          second = 0.3 * gsl_ran_gaussian_pdf(1, 2);

    assert_true(cmx_group_membership(&groups, (double[]){NAN, 7}, membership));
    assert_near(membership[0], first / (first + second), 1e-12);
    assert_false(cmx_group_membership(&groups, (double[]){NAN, NAN}, membership));
}

TEST(a_tally_is_cross_validated_as_its_raw_rows_are)
{
    cmx_animals raw = two_groups(60, 6, true, 3, rng, pool),
                tallied = {.n_traits = 2, .n_groups = 2};
    double right[2];
    cmx_confusion confusion;

    for (size_t i = 0; i < raw.n; i += 3)
        cmx_animals_add(&tallied, cmx_traits_of(&raw, i), (cmx_animal){3, 0, raw.rows[i].label, 0},
                        pool);
    for (int i = 0; i < 2; i++) {
        const cmx_animals *animals = i ? &tallied : &raw;
        cmx_cloud cloud;
        cmx_groups groups;

        fit(animals, &cmx_normal, 2, &cloud, &groups, pool);
        assert_true(cmx_cross_validate_groups((cmx_fitted_groups){&cloud, CMX_EQUAL, &groups},
                                              animals, &confusion));
        right[i] = cmx_share_right(&confusion);
    }
    assert_near(right[0], right[1], 1e-12);
    assert_near(right[0], 0.82, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_likelihood_is_that_of_the_reported_groups),
        cmocka_unit_test(the_search_recovers_the_groups_and_their_distance),
        cmocka_unit_test(a_missing_trait_leaves_the_other_to_decide),
        cmocka_unit_test(a_tally_is_cross_validated_as_its_raw_rows_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
