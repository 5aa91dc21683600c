/* The priors of --groups, against their definition and their own slopes. */
#include "fit/climb.h"
#include "groups/prior.h"
#include "support.h"

#include <gsl/gsl_randist.h>
#include <string.h>

static const cmx_mixture three = {
    &cmx_lognormal, 3, {{0.5, 20, 2, 0}, {0.3, 31, 2.5, 0}, {0.2, 38, 4, 0}}};

static double line_at(cmx_regression line, double y, double x)
{
    return gsl_ran_gaussian_pdf(y - line.intercept - line.slope * x, line.sd);
}

/* The density of the logs, if the sizes are lengths to this power. */
static double by_definition(const cmx_group_shape *s, const cmx_cohort *c, double power)
{
    double r[2], cv[3], share[2];

    for (int j = 0; j < 3; j++)
        cv[j] = log(c[j].sd / c[j].mean / power);
    for (int j = 0; j < 2; j++) {
        r[j] = log(c[j + 1].mean / c[j].mean) / power;
        share[j] = log(c[j + 1].weight / c[j].weight);
    }
    return line_at(s->first_gap, log(r[0]), 0) * line_at(s->next_gap, log(r[1]), log(r[0])) *
           line_at(s->first_cv, cv[0], log(r[0])) *
           line_at(s->next_cv, cv[1] - s->cv_persistence * cv[0], r[0]) *
           line_at(s->next_cv, cv[2] - s->cv_persistence * cv[1], r[1]) *
           line_at(s->first_share, share[0], 0) * line_at(s->next_share, share[1], share[0]);
}

static void set_up(cmx_map *map, const cmx_prior *prior, cmx_spacing spacing, const cmx_mixture *at,
                   double *theta)
{
    cmx_surface surface;
    cmx_class classes[] = {{9, 10, 9.5, 1, 0, 0}, {59, 60, 59.5, 1, 0, 0}};
    cmx_sample sample = {classes, 2, 1, .gear = CMX_PERFECT_GEAR};
    cmx_model model = {
        &cmx_lognormal, CMX_UNEQUAL, spacing, at->k, .limits = cmx_limits_for(&sample, 1),
        .prior = prior};

    cmx_surface_init(&surface, NULL, &model, at);
    *map = surface.map;
    memcpy(theta, surface.theta, sizeof surface.theta);
}

static double density_at(const cmx_map *map, const double *theta, cmx_derivatives *sum)
{
    cmx_mixture mixture;

    assert_true(cmx_map_unpack(map, theta, &mixture));
    return map->model.prior->log_density(map->model.prior->context, map, theta, &mixture, sum);
}

TEST(the_prior_is_its_chain_of_regressions_for_lengths_or_masses)
{
    for (cmx_group_kind kind = 0; kind < CMX_N_GROUP_KINDS; kind++) {
        const cmx_group_shape *shape = &cmx_group_shapes[kind];
        cmx_prior in_logs = cmx_group_prior_in_logs(kind), in_theta = cmx_group_prior(kind);
        double theta[CMX_MAX_PARAMETERS];
        double wanted = log(0.9 * by_definition(shape, three.cohorts, 1) +
                            0.1 * by_definition(shape, three.cohorts, 3));
        cmx_map map;

        set_up(&map, &in_logs, CMX_FREE, &three, theta);
        assert_near(density_at(&map, theta, NULL), wanted, 1e-9);

        /* d(log m1, log r1, log r2) = d(m1, m2, m3) / (m1 m2 m3 r1 r2) */
        set_up(&map, &in_theta, CMX_FREE, &three, theta);
        assert_near(density_at(&map, theta, NULL),
                    wanted - log(20 * 31 * 38 * log(31 / 20.0) * log(38 / 31.0)), 1e-9);
    }
}

static void check_slopes(const cmx_map *map, double *theta, cmx_pool *pool)
{
    const double step = 1e-5;

    for (int p = 0; p < map->n; p++) {
        cmx_derivatives *d = cmx_pool_alloc(pool, 3, sizeof *d);
        double heights[3], middle = theta[p];

        for (int side = 0; side < 3; side++) {
            theta[p] = middle + (side - 1) * step;
            heights[side] = density_at(map, theta, &d[side]);
        }
        theta[p] = middle;
        if (cmx_map_holds(map, p))
            continue;
        assert_near(d[1].gradient[p], (heights[2] - heights[0]) / (2 * step), 1e-5);
        for (int q = 0; q < map->n; q++)
            if (!cmx_map_holds(map, q))
                assert_near(d[1].hessian[p * map->n + q],
                            (d[2].gradient[q] - d[0].gradient[q]) / (2 * step), 1e-4);
    }
}

TEST(its_derivatives_are_its_slopes)
{
    for (int i = 0; i < 4 * CMX_N_GROUP_KINDS; i++) {
        cmx_prior prior =
            (i & 1 ? cmx_group_prior : cmx_group_prior_in_logs)((cmx_group_kind)(i / 4));
        double theta[CMX_MAX_PARAMETERS];
        cmx_map map;

        set_up(&map, &prior, i & 2 ? CMX_GEOMETRIC : CMX_FREE, &three, theta);
        check_slopes(&map, theta, pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_prior_is_its_chain_of_regressions_for_lengths_or_masses),
        cmocka_unit_test(its_derivatives_are_its_slopes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
