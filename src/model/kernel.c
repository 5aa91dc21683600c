#include "model/kernel.h"

#include <math.h>
#include <string.h>

/* Exponents stop here, which keeps exp on its fast path and its products clear of subnormals. */
static const double least_exponent = -300;

/* A smaller density than this may have felt that floor. */
static const double least_density = 1e-100;

/* Each cohort is worked out only within this many SDs: for a result, and for a search. The
 * standard normal density there bounds the rest. */
static const double greatest_root[2] = {9, 6}, height_there[2] = {1e-18, 6e-9};
/* A tile is redone in full unless what was left out is under this share of each class. */
static const double greatest_loss[2] = {1e-9, 1e-2};

/* The classes within this many SDs choose a cohort's rule; and a class that is too wide for any
 * rule is integrated by itself if it comes within this many. */
static const double near_root[2] = {5, 2}, served_root = 6;

/* Keeps the log of a class that no cohort reaches finite, until it is redone in logs. */
static const double trace_density = 1e-130;

typedef double (*moment_rows)[CMX_TILE];

CMX_INLINE int moments_for(cmx_order order)
{
    if (order == CMX_VALUE)
        return CMX_A;
    if (order == CMX_GRADIENT)
        return CMX_AA;
    return CMX_N_MOMENTS;
}

/* The length over which the density changes: for a skewed cohort, that on its steep side. */
static double local_sd(const cmx_component *c)
{
    if (!c->family->positive)
        return c->sd;
    return c->sd / cmx_square(1 + 1.5 * c->sd / c->mean);
}

CMX_INLINE cmx_stretch stretch_within(const cmx_tile *tile, cmx_interval sizes)
{
    cmx_stretch s = {0, tile->padded};

    while (s.first < s.end && tile->upper[s.first + CMX_LANES - 1] < sizes.lower)
        s.first += CMX_LANES;
    while (s.first < s.end && tile->lower[s.end - CMX_LANES] > sizes.upper)
        s.end -= CMX_LANES;
    return s;
}

/* Chooses the rule by the classes near the cohort, and marks those that it cannot serve. */
CMX_INLINE const cmx_rule *choose_rule(const cmx_tile *tile, const cmx_component *c, bool rough,
                                       uint64_t *too_wide)
{
    const cmx_rule *rule = cmx_rules;
    double sd = local_sd(c), widest = tile->widest;
    if (widest <= rule->reach[rough] * sd)
        return rule;

    cmx_stretch near = stretch_within(tile, c->family->neighbourhood(c, near_root[rough]));
    if (widest > 1.01 * tile->narrowest) {
        widest = tile->narrowest;
        for (int i = near.first; i < near.end; i += CMX_LANES)
            widest = cmx_max(widest, tile->widest_of_lanes[i / CMX_LANES]);
    }
    while (widest > rule->reach[rough] * sd && rule < &cmx_rules[tile->n_rules - 1])
        rule++;
    if (widest > rule->reach[rough] * sd) {
        cmx_interval sizes = c->family->neighbourhood(c, served_root);

        for (int i = 0; i < tile->size; i++)
            if (tile->upper[i] - tile->lower[i] > rule->reach[rough] * sd &&
                tile->upper[i] > sizes.lower && tile->lower[i] < sizes.upper)
                *too_wide |= UINT64_C(1) << i;
    }
    return rule;
}

/* The scores and the log density at `n` nodes, from the two statistics. */
CMX_INLINE void evaluate_nodes(const cmx_component *c, const double *restrict x,
                               const double *restrict log_x, int n, double *restrict a,
                               double *restrict b, double *restrict exponent)
{
    const cmx_two_statistics *s = &c->statistics;
    const double *u = s->logged ? log_x : x;
    double centre = s->centre, per_scale = 1 / s->scale, mean_b = s->mean_b;
    double quadratic = s->quadratic, linear = s->linear, logarithmic = s->logarithmic;
    double constant = c->log_constant - mean_b / 2, origin = c->origin,
           jacobian = c->family->positive;

#pragma omp simd
    for (int i = 0; i < n / CMX_LANES * CMX_LANES; i++) {
        a[i] = (u[i] - centre) * per_scale;
        b[i] = a[i] * (quadratic * a[i] + linear) + logarithmic * (log_x[i] - origin) - mean_b;
        exponent[i] =
            cmx_clamp(constant - b[i] / 2 - jacobian * log_x[i], least_exponent, -least_exponent);
    }
}

/* The nodes of one stretch: a row of n for each node of the rule. */
typedef struct {
    _Alignas(32) double a[CMX_MOST_NODES * CMX_TILE], b[CMX_MOST_NODES * CMX_TILE],
        height[CMX_MOST_NODES * CMX_TILE];
} nodes;

/* Sums each class's nodes into the rows. `order` is a constant once inlined. */
CMX_INLINE void sum_nodes(const nodes *at, const cmx_rule *rule, double weight, cmx_stretch s,
                          cmx_order order, moment_rows rows)
{
    int n = s.end - s.first;

    for (int i = 0; i < n; i += CMX_LANES) {
        cmx_lanes sums[CMX_N_MOMENTS] = {{0}};

        for (int node = 0, place = i; node < rule->n; node++, place += n) {
            cmx_lanes a = CMX_FROM(at->a + place), b = CMX_FROM(at->b + place);
            cmx_lanes one = rule->weight[node] * CMX_FROM(at->height + place), one_a = one * a,
                      one_b = one * b;

            sums[CMX_ONE] += one;
            sums[CMX_A] += one_a;
            sums[CMX_B] += one_b;
            sums[CMX_AA] += one_a * a;
            sums[CMX_AB] += one_a * b;
            sums[CMX_BB] += one_b * b;
        }
#pragma GCC unroll 6
        for (int m = 0; m < moments_for(order); m++)
            CMX_AT(rows[m] + s.first + i) = weight * sums[m];
    }
}

CMX_INLINE void sum_by_statistics(const cmx_tile *tile, const cmx_component *c,
                                  const cmx_rule *rule, double weight, cmx_stretch s,
                                  cmx_order order, moment_rows rows)
{
    int n = s.end - s.first;
    nodes at;

    for (int node = 0; node < rule->n; node++) {
        int row = (rule->first_row + node) * tile->padded + s.first;
        evaluate_nodes(c, tile->x + row, tile->log_x + row, n, at.a + node * n, at.b + node * n,
                       at.height + node * n);
    }
    cmx_exp_each(at.height, (size_t)rule->n * (size_t)n);
    sum_nodes(&at, rule, weight, s, order, rows);
}

/* The slower path, for a family without two statistics. It fills every moment. */
static void sum_by_family(const cmx_tile *tile, const cmx_component *c, const cmx_rule *rule,
                          double weight, cmx_stretch s, moment_rows rows)
{
    int n = s.end - s.first;
    double t[CMX_TILE], height[CMX_TILE], a[CMX_TILE], b[CMX_TILE], second[3][CMX_TILE];

    for (int m = 0; m < CMX_N_MOMENTS; m++)
        memset(rows[m] + s.first, 0, (size_t)n * sizeof(double));
    for (int node = 0; node < rule->n; node++) {
        int row = (rule->first_row + node) * tile->padded + s.first;
        const double *u = (c->family->positive ? tile->log_x : tile->x) + row;

        for (int i = 0; i < n; i++)
            t[i] = (u[i] - c->origin) / c->unit;
        c->family->evaluate(c, t, n,
                            (cmx_family_rows){height, a, b, {second[0], second[1], second[2]}});
        for (int i = 0; i < n; i++)
            height[i] = cmx_max(c->log_constant - height[i] / 2 - c->family->positive * u[i],
                                least_exponent);
        cmx_exp_each(height, (size_t)n);
        for (int i = 0; i < n; i++) {
            /* At the floor the scores may be vast, and would make something of nothing. */
            double one =
                height[i] > 10 * trace_density ? weight * rule->weight[node] * height[i] : 0;
            const double moments[CMX_N_MOMENTS] = {1,
                                                   a[i],
                                                   b[i],
                                                   a[i] * a[i] + second[0][i],
                                                   a[i] * b[i] + second[1][i],
                                                   b[i] * b[i] + second[2][i]};

            for (int m = 0; m < CMX_N_MOMENTS; m++)
                rows[m][s.first + i] += one * moments[m];
        }
    }
}

static void store_class(moment_rows rows, int i, double height, const double *moments,
                        cmx_order order)
{
    for (int m = 0; m < moments_for(order); m++)
        rows[m][i] = height * moments[m];
}

CMX_INLINE void integrate_cohort(const cmx_tile *tile, const cmx_component *c, double weight,
                                 cmx_stretch s, bool rough, cmx_order order, moment_rows rows)
{
    uint64_t special = tile->open;

    if (c->family->positive)
        special |= tile->at_zero;
    const cmx_rule *rule = choose_rule(tile, c, rough, &special);

    if (c->family->two_statistics)
        sum_by_statistics(tile, c, rule, weight, s, order, rows);
    else
        sum_by_family(tile, c, rule, weight, s, rows);

    for (; special; special &= special - 1) {
        int i = __builtin_ctzll(special);
        double moments[CMX_N_MOMENTS];
        if (i < s.first || i >= s.end)
            continue;

        double log_density = cmx_class_log_density(c, tile->lower[i], tile->upper[i], moments);
        store_class(rows, i, weight * exp(cmx_max(log_density, least_exponent)), moments, order);
    }
}

static bool may_hold(const cmx_tile *tile, const cmx_density *density, int j)
{
    return tile->label == 0 || tile->label == density->label[j];
}

/* Makes every cohort's stretch the whole tile. */
static void fill_rows(const cmx_tile *tile, int k, cmx_order order, cmx_integrals *out)
{
    for (int j = 0; j < k; j++) {
        cmx_stretch *s = &out->stretch[j];

        for (int m = 0; m < moments_for(order); m++) {
            memset(out->moment[j][m], 0, (size_t)s->first * sizeof(double));
            memset(out->moment[j][m] + s->end, 0, (size_t)(tile->padded - s->end) * sizeof(double));
        }
        *s = (cmx_stretch){0, tile->padded};
    }
}

/* An outlier is far from every cohort and may underflow them all, so it is scaled by the largest.
 */
static void redo_in_logs(const cmx_tile *tile, int i, const cmx_density *density, cmx_order order,
                         cmx_integrals *out)
{
    double share[CMX_MAX_COHORTS], moments[CMX_MAX_COHORTS][CMX_N_MOMENTS];

    for (int j = 0; j < density->k; j++) {
        share[j] =
            log(density->weight[j]) + cmx_class_log_density(&density->components[j], tile->lower[i],
                                                            tile->upper[i], moments[j]);
        if (!may_hold(tile, density, j))
            share[j] = -INFINITY;
    }
    out->log_density[i] = cmx_softmax(share, density->k);
    out->inverse[i] = 1;
    for (int j = 0; j < density->k; j++) {
        if (share[j] < least_density)
            share[j] = 0;
        store_class(out->moment[j], i, share[j], moments[j], order);
    }
}

/* Writes the mixture's density in each class, and returns a bound on what was left out of it. */
CMX_INLINE double mix(const cmx_tile *tile, const cmx_density *density, bool rough, bool everywhere,
                      cmx_order order, cmx_integrals *out)
{
    double left_out = 0;

    for (int i = 0; i < tile->padded; i += CMX_LANES)
        CMX_AT(out->log_density + i) = CMX_FROM(tile->background + i) + trace_density;
    for (int j = 0; j < density->k; j++) {
        const cmx_component *c = &density->components[j];
        cmx_stretch s = {0, tile->padded};

        if (!may_hold(tile, density, j)) {
            s.end = 0;
        } else if (!everywhere) {
            s = stretch_within(tile, c->family->neighbourhood(c, greatest_root[rough]));
            if (s.end - s.first < tile->padded)
                left_out += density->weight[j] / local_sd(c);
        }
        out->stretch[j] = s;
        if (s.first < s.end)
            integrate_cohort(tile, c, density->weight[j], s, rough, order, out->moment[j]);
        for (int i = s.first; i < s.end; i += CMX_LANES)
            CMX_AT(out->log_density + i) += CMX_FROM(out->moment[j][CMX_ONE] + i);
    }
    return left_out * height_there[rough];
}

CMX_INLINE bool any_below(const double *values, int n, double least)
{
    cmx_lanes limit = (cmx_lanes){0} + least;
    long long __attribute__((vector_size(sizeof limit))) below = {0};

    for (int i = 0; i < n; i += CMX_LANES)
        below |= CMX_FROM(values + i) < limit;
    return CMX_SUM(below) != 0;
}

CMX_INLINE double integrate(const cmx_tile *tile, const cmx_density *density, bool rough,
                            cmx_order order, cmx_integrals *restrict out)
{

    int n = tile->padded;
    bool everywhere = false;

    while (any_below(out->log_density, n,
                     mix(tile, density, rough, everywhere, order, out) / greatest_loss[rough]))
        everywhere = true;
    for (int i = 0; i < n; i += CMX_LANES)
        CMX_AT(out->inverse + i) = 1 / CMX_FROM(out->log_density + i);

    bool has_outliers = any_below(out->log_density, n, least_density);
    cmx_log_each(out->log_density, (size_t)n);
    if (has_outliers)
        fill_rows(tile, density->k, order, out);
    for (int i = 0; has_outliers && i < tile->size; i++)
        if (out->inverse[i] > 1 / least_density)
            redo_in_logs(tile, i, density, order, out);

    double sum = cmx_dot(tile->count, out->log_density, n);
    return isnan(sum) ? -INFINITY : sum;
}

CMX_VECTORISED static double integrate_by_order(const cmx_tile *tile, const cmx_density *density,
                                                bool rough, cmx_order order, cmx_integrals *out)
{
    if (order == CMX_VALUE)
        return integrate(tile, density, rough, CMX_VALUE, out);
    if (order == CMX_GRADIENT)
        return integrate(tile, density, rough, CMX_GRADIENT, out);
    return integrate(tile, density, rough, CMX_HESSIAN, out);
}

double cmx_integrate_tile(const cmx_tile *tile, const cmx_density *density, bool rough,
                          cmx_order order, cmx_integrals *out)
{
    return integrate_by_order(tile, density, rough, order, out);
}

double cmx_tile_memberships(const cmx_tile *tile, const cmx_density *density, bool rough,
                            cmx_integrals *out)
{
    double loglik = integrate_by_order(tile, density, rough, CMX_VALUE, out);

    fill_rows(tile, density->k, CMX_VALUE, out);
    return loglik;
}
