#include "traits/errors.h"

#include <gsl/gsl_linalg.h>
#include <math.h>

#include "base/vector.h"
#include "traits/em.h"

/* EM's sums s solve s = Σ g(x; s) over the animals. With J the derivative of that sum, one more
 * animal moves s by (I - J)⁻¹ g, and a value v by c'g, where (I - J)' c is v's gradient. Its
 * variance is the sum of squares of c'g about the mean. */

/* More points than these would hardly change an error. */
enum { MOST_POINTS = 4096, MOST_VALUES = CMX_MAX_COHORTS * (1 + 2 * CMX_MAX_TRAITS) };

typedef struct {
    cmx_cloud cloud;
    cmx_spread spread;
    cmx_groups white;
    cmx_em_state state;
    size_t n, n_values; /* sums, and values */
    double *matrix;     /* (I - J)' */
    double *pulls;      /* a row for each value: its gradient, and then c */
} linearised;

static void values_at(const linearised *l, const cmx_em_state *state, double *values)
{
    cmx_groups groups;

    cmx_em_groups(&l->cloud, l->spread, state, &groups);
    for (int j = 0; j < groups.k; j++)
        groups.groups[j] = cmx_unwhiten(&l->cloud, &groups.groups[j]);
    cmx_group_values(&groups, values);
}

static void differentiate(void *context, size_t i)
{
    const linearised *l = context;
    size_t features = (size_t)cmx_n_features(l->cloud.d);
    double step = 1e-5 * l->state.sums[i / features * features];

    for (int side = -1; side <= 1; side += 2) {
        cmx_em_state moved = l->state;
        double values[MOST_VALUES];

        moved.sums[i] += side * step;
        values_at(l, &moved, values);
        cmx_em_step(&l->cloud, l->spread, &moved, &moved);
        for (size_t v = 0; v < l->n_values; v++)
            l->pulls[v * l->n + i] += side * values[v] / (2 * step);
        for (size_t other = 0; other < l->n; other++)
            l->matrix[i * l->n + other] -= side * moved.sums[other] / (2 * step);
    }
    l->matrix[i * l->n + i] += 1;
}

static bool solve(const linearised *l, cmx_pool *pool)
{
    gsl_matrix_view matrix = gsl_matrix_view_array(l->matrix, l->n, l->n);
    gsl_permutation order = {l->n, cmx_pool_alloc(pool, l->n, sizeof(size_t))};
    bool solved = order.data && gsl_linalg_LU_decomp(&matrix.matrix, &order, &(int){0}) == 0;

    for (size_t v = 0; solved && v < l->n_values; v++) {
        gsl_vector_view pull = gsl_vector_view_array(l->pulls + v * l->n, l->n);

        solved = gsl_linalg_LU_svx(&matrix.matrix, &order, &pull.vector) == 0;
    }
    return solved;
}

/* Writes a point's g, and returns its animals. */
static double sums_of_point(const linearised *l, size_t point, double *g)
{
    double x[CMX_MAX_TRAITS], membership[CMX_MAX_COHORTS];
    double count = cmx_cloud_point(&l->cloud, point, &l->white, x, membership);

    for (int j = 0; j < l->white.k; j++) {
        *g++ = membership[j];
        for (int a = 0; a < l->cloud.d; a++)
            *g++ = membership[j] * x[a];
        for (int a = 0; a < l->cloud.d; a++)
            for (int b = 0; b <= a; b++)
                *g++ = membership[j] * x[a] * x[b];
    }
    return count;
}

/* Animals that were chosen by group vary only within it. */
static void add_variances(const linearised *l, double (*sums)[CMX_MAX_COHORTS + 1],
                          double *variances)
{
    double animals[CMX_MAX_COHORTS + 1] = {0}, g[CMX_MAX_COHORTS * CMX_MAX_FEATURES] = {0};

    for (size_t point = 0; point < l->cloud.n_points; point++) {
        double count = sums_of_point(l, point, g);
        int stratum = l->cloud.known_by_group
                          ? l->cloud.batches[point / CMX_BATCH].label[point % CMX_BATCH]
                          : 0;

        animals[stratum] += count;
        for (size_t v = 0; v < l->n_values; v++) {
            double influence = cmx_dot(l->pulls + v * l->n, g, (int)l->n);

            sums[v][stratum] += count * influence;
            variances[v] += count * influence * influence;
        }
    }
    for (size_t v = 0; v < l->n_values; v++)
        for (int stratum = 0; stratum <= CMX_MAX_COHORTS; stratum++)
            variances[v] -=
                animals[stratum] > 0 ? cmx_square(sums[v][stratum]) / animals[stratum] : 0;
}

bool cmx_group_errors(cmx_fitted_groups fitted, double level, cmx_estimate *estimates)
{
    size_t k = (size_t)fitted.groups->k, d = (size_t)fitted.cloud->d,
           n = k * (size_t)cmx_n_features((int)d), n_values = k * (1 + 2 * d);
    cmx_pool pool = {0};
    linearised l = {.spread = fitted.spread,
                    .white = *fitted.groups,
                    .n = n,
                    .n_values = n_values,
                    .matrix = cmx_pool_alloc(&pool, n * n, sizeof(double)),
                    .pulls = cmx_pool_alloc(&pool, n_values * n, sizeof(double))};
    double(*sums)[CMX_MAX_COHORTS + 1] = cmx_pool_alloc(&pool, n_values, sizeof *sums);
    double variances[MOST_VALUES] = {0};

    if (cmx_cloud_thin(&l.cloud, fitted.cloud, MOST_POINTS, &pool) && !pool.failed) {
        for (size_t j = 0; j < k; j++)
            l.white.groups[j] = cmx_whiten(&l.cloud, &l.white.groups[j]);
        cmx_em_state_from(&l.cloud, &l.white, &l.state);
        cmx_em_expect(&l.cloud, &l.white, &l.state);
        cmx_shares_of_others(&l.cloud, &l.white);
        cmx_parallel(n, differentiate, &l);
        if (solve(&l, &pool))
            add_variances(&l, sums, variances);
    }
    for (size_t v = 0; v < n_values; v++) {
        size_t place = v % (1 + 2 * d);
        cmx_scale scale = place == 0                                     ? CMX_LOGIT
                          : place > d || fitted.groups->family->positive ? CMX_LOG
                                                                         : CMX_LINEAR;

        if (variances[v] > 0 && isfinite(variances[v]))
            estimates[v] = cmx_wald_estimate(estimates[v].value, sqrt(variances[v]), scale, level);
    }

    bool done = !pool.failed;

    cmx_pool_free(&pool);
    return done;
}
