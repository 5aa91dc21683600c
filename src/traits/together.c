#include "traits/together.h"

#include <math.h>
#include <string.h>

#include "base/matrix.h"
#include "base/vector.h"
#include "traits/em.h"

/* Each sample has this much of an animal more, in the common shares, which keeps its own above
 * zero. */
static const double lent = 0.1;

static const double tolerance = 1e-4;
enum { MOST_STEPS = 1000, MOST_MEAN_STEPS = 30 };

typedef struct {
    cmx_cloud *clouds;
    cmx_group_shares *shares;
    size_t n;
    cmx_groups white;
} joint;

static bool make_clouds(const cmx_cloud *cloud, const cmx_animals *animals, cmx_pool *pool,
                        joint *j)
{
    size_t *starts = cmx_pool_alloc(pool, j->n + 2, sizeof *starts),
           *points = cmx_pool_alloc(pool, animals->n, sizeof *points);

    j->clouds = cmx_pool_alloc(pool, j->n, sizeof *j->clouds);
    if (pool->failed)
        return false;

    /* A counting sort. */
    for (size_t i = 0; i < animals->n; i++)
        starts[animals->rows[i].part + 2]++;
    for (size_t part = 0; part < j->n; part++)
        starts[part + 2] += starts[part + 1];
    for (size_t i = 0; i < animals->n; i++)
        points[starts[animals->rows[i].part + 1]++] = i;
    for (size_t part = 0; part < j->n; part++)
        if (!cmx_cloud_pick(&j->clouds[part], cloud, points + starts[part],
                            starts[part + 1] - starts[part], pool))
            return false;
    return true;
}

static void set_weights(const double *shares, cmx_groups *groups)
{
    for (int g = 0; g < groups->k; g++)
        groups->groups[g].weight = shares[g];
}

/* One E-step of every part, which also moves its shares. */
static void expect_parts(const joint *j, cmx_em_state *sum)
{
    int features = cmx_n_features(j->white.d);
    cmx_groups own = j->white;
    cmx_em_state state;

    sum->loglik = 0;
    memset(sum->sums, 0, sizeof sum->sums);
    for (size_t part = 0; part < j->n; part++) {
        cmx_group_shares *s = &j->shares[part];

        if (s->animals == 0)
            continue;
        set_weights(s->share, &own);
        cmx_em_expect(&j->clouds[part], &own, &state);
        sum->loglik += state.loglik;
        for (int i = 0; i < own.k * features; i++)
            sum->sums[i] += state.sums[i];
        for (int g = 0; g < own.k; g++)
            s->share[g] =
                (state.sums[g * features] + lent * j->white.groups[g].weight) / (s->animals + lent);
    }
}

/* Adds what one part gains from means of its own, by EM with the covariances held. */
static void free_means(const cmx_cloud *cloud, cmx_groups own, cmx_test *test)
{
    int features = cmx_n_features(own.d);
    bool freed[CMX_MAX_COHORTS] = {0};
    cmx_em_state state;

    cmx_em_expect(cloud, &own, &state);

    double first = state.loglik, before = -INFINITY;

    for (int g = 0; g < own.k; g++)
        test->df += own.d * (freed[g] = state.sums[g * features] >= CMX_LEAST_TO_COMPARE);
    for (int step = 0; step < MOST_MEAN_STEPS && state.loglik > before + 10 * tolerance; step++) {
        before = state.loglik;
        for (int g = 0; g < own.k; g++) {
            const double *sums = state.sums + g * features;

            own.groups[g].weight = cmx_max(sums[0] / cloud->total, 1e-9);
            for (int t = 0; freed[g] && t < own.d; t++)
                own.groups[g].mean[t] = sums[1 + t] / cmx_max(sums[0], 1e-9);
        }
        cmx_em_expect(cloud, &own, &state);
    }
    test->g2 += 2 * cmx_max(state.loglik - first, 0);
}

/* The information on the log weights is the scatter of the memberships. A weak prior on them keeps
 * it from being singular. */
static void variances_in_white(const cmx_cloud *cloud, cmx_groups white, double *variances)
{
    double information[CMX_MAX_COHORTS * CMX_MAX_COHORTS] = {0}, shares[CMX_MAX_COHORTS] = {0};
    int k = white.k;

    for (int g = 0; g < k; g++) {
        shares[g] = white.groups[g].weight;
        information[g * k + g] = lent;
    }
    cmx_shares_of_others(cloud, &white);
    for (size_t point = 0; point < cloud->n_points; point++) {
        double x[CMX_MAX_TRAITS], membership[CMX_MAX_COHORTS];
        double count = cmx_cloud_point(cloud, point, &white, x, membership);

        for (int i = 0; i < k * k; i++)
            information[i] +=
                count * (membership[i / k] - shares[i / k]) * (membership[i % k] - shares[i % k]);
    }
    cmx_cholesky(information, k);
    for (int g = 0; g < k; g++) {
        double gradient[CMX_MAX_COHORTS] = {0};

        for (int other = 0; other < k; other++)
            gradient[other] = shares[g] * ((other == g) - shares[other]);
        cmx_solve_lower(information, k, gradient);
        variances[g] = cmx_dot(gradient, gradient, k);
    }
}

static cmx_groups whitened(const cmx_cloud *cloud, const cmx_groups *groups)
{
    cmx_groups white = *groups;

    for (int g = 0; g < white.k; g++)
        white.groups[g] = cmx_whiten(cloud, &groups->groups[g]);
    return white;
}

void cmx_share_variances(const cmx_cloud *cloud, const cmx_groups *groups, double *variances)
{
    variances_in_white(cloud, whitened(cloud, groups), variances);
}

static void compare(const joint *j, double g2, cmx_comparison *comparison)
{
    double animals[CMX_MAX_COHORTS] = {0}, inverse_sizes = 0;
    cmx_groups own = j->white;
    size_t samples = 0;

    comparison->means = (cmx_test){0, -own.k * own.d, 1};
    for (size_t part = 0; part < j->n; part++) {
        cmx_group_shares *s = &j->shares[part];

        if (s->animals == 0)
            continue;
        samples++;
        inverse_sizes += 1 / s->animals;
        set_weights(s->share, &own);
        free_means(&j->clouds[part], own, &comparison->means);
        variances_in_white(&j->clouds[part], own, s->variance);
        cmx_shares_of_others(&j->clouds[part], &own);
        for (int g = 0; g < own.k; g++) {
            animals[g] += s->animals * s->share[g];
            s->fitted[g] = own.groups[g].weight;
        }
    }
    comparison->shares = cmx_test_of_shares(g2, samples, inverse_sizes, animals, own.k);
}

bool cmx_fit_groups_together(const cmx_cloud *cloud, const cmx_animals *animals, cmx_spread spread,
                             size_t n, cmx_groups *groups, cmx_group_shares *shares,
                             cmx_comparison *comparison)
{
    cmx_pool pool = {0};
    joint j = {NULL, shares, n, whitened(cloud, groups)};
    cmx_em_state *state = cmx_pool_alloc(&pool, 1, sizeof *state);
    bool done = state && make_clouds(cloud, animals, &pool, &j);

    if (done) {
        cmx_em_expect(cloud, &j.white, state);

        double pooled = state->loglik, before = -INFINITY;

        for (size_t part = 0; part < n; part++) {
            shares[part].animals = j.clouds[part].total;
            for (int g = 0; g < groups->k; g++)
                shares[part].share[g] = groups->groups[g].weight;
        }
        for (int step = 0;
             step < MOST_STEPS && (step < 2 || fabs(state->loglik - before) > tolerance); step++) {
            before = state->loglik;
            expect_parts(&j, state);
            cmx_em_groups(cloud, spread, state, &j.white);
        }
        compare(&j, 2 * (state->loglik - pooled), comparison);
        for (int g = 0; g < groups->k; g++)
            groups->groups[g] = cmx_unwhiten(cloud, &j.white.groups[g]);
    }
    cmx_pool_free(&pool);
    return done;
}
