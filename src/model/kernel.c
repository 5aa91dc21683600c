#include "model/kernel.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

/* Exponents stop here, which keeps exp on its fast path and its products clear of subnormals. */
static const double least_exponent = -300;
/* A class whose density falls under this may have felt that floor, and is redone in logs. */
static const double least_density = 1e-100;
/* SDs from its mean within which a cohort's accuracy matters. */
static const double nearby = 6;

typedef double (*moment_rows)[CMX_TILE];

static int moments_for(cmx_order order)
{
    return order == CMX_VALUE ? CMX_A : order == CMX_GRADIENT ? CMX_AA : CMX_N_MOMENTS;
}

/* The length over which the density changes: for a skewed cohort, that on its steep side. */
static double local_sd(const cmx_component *c)
{
    return c->family->positive ? c->sd / cmx_square(1 + 1.5 * c->sd / c->mean) : c->sd;
}

static cmx_interval neighbourhood(const cmx_component *c)
{
    double reach = nearby * c->sd;

    return (cmx_interval){c->mean - reach,
                          c->mean + (c->family->positive ? reach * (1 + reach / c->mean) : reach)};
}

CMX_INLINE double widest_nearby(const cmx_tile *tile, const cmx_component *c, bool rough)
{
    if (tile->widest <= 1.01 * tile->narrowest)
        return tile->widest;

    cmx_interval near = neighbourhood(c);
    if (rough)
        near = (cmx_interval){(near.lower + c->mean) / 2, (near.upper + c->mean) / 2};
    double widest = tile->narrowest;
    int i = 0;
    while (i < tile->size && tile->upper[i] < near.lower)
        i++;
    for (; i < tile->size && tile->lower[i] <= near.upper; i++)
        widest = cmx_max(widest, cmx_min(tile->upper[i] - tile->lower[i], tile->widest));
    return widest;
}

/* Classes that the rule cannot serve, as bits. */
static uint64_t too_wide(const cmx_tile *tile, const cmx_component *c, double limit)
{
    cmx_interval near = neighbourhood(c);
    uint64_t bits = 0;

    for (int i = 0; i < tile->size; i++)
        if (tile->upper[i] - tile->lower[i] > limit && tile->upper[i] > near.lower &&
            tile->lower[i] < near.upper)
            bits |= UINT64_C(1) << i;
    return bits;
}

/* A, centred B and the log density at `n` nodes. */
CMX_INLINE void evaluate_nodes(const cmx_component *c, const double *restrict x,
                               const double *restrict log_x, int n, double *restrict a,
                               double *restrict b, double *restrict exponent)
{
    const double *u = c->family->logged ? log_x : x;
    double centre = c->centre, per_scale = 1 / c->scale, mean_b = c->mean_b;
    double constant = c->log_constant - mean_b / 2, log_mean = c->log_mean;
    double quadratic = c->skew == 0, linear = c->skew > 0 ? 2 / c->skew : 0;
    double logarithmic = -linear * linear / 2, jacobian = c->family->positive;

#pragma omp simd
    for (int i = 0; i < n; i++) {
        a[i] = (u[i] - centre) * per_scale;
        b[i] = a[i] * (quadratic * a[i] + linear) + logarithmic * (log_x[i] - log_mean) - mean_b;
        exponent[i] =
            cmx_clamp(constant - b[i] / 2 - jacobian * log_x[i], least_exponent, -least_exponent);
    }
}

/* Adds one node of every class to the rows. `first` and `order` are constants once inlined. */
CMX_INLINE void add_node(const double *restrict a, const double *restrict b,
                         const double *restrict height, double weight, int n, bool first,
                         cmx_order order, moment_rows restrict rows)
{
#pragma omp simd
    for (int i = 0; i < n; i++) {
        double one = weight * height[i], one_a = one * a[i], one_b = one * b[i];

        rows[CMX_ONE][i] = first ? one : rows[CMX_ONE][i] + one;
        if (order >= CMX_GRADIENT) {
            rows[CMX_A][i] = first ? one_a : rows[CMX_A][i] + one_a;
            rows[CMX_B][i] = first ? one_b : rows[CMX_B][i] + one_b;
        }
        if (order == CMX_HESSIAN) {
            rows[CMX_AA][i] = first ? one_a * a[i] : rows[CMX_AA][i] + one_a * a[i];
            rows[CMX_AB][i] = first ? one_a * b[i] : rows[CMX_AB][i] + one_a * b[i];
            rows[CMX_BB][i] = first ? one_b * b[i] : rows[CMX_BB][i] + one_b * b[i];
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
                                 bool rough, cmx_order order, moment_rows rows)
{
    const cmx_rule *rule = cmx_rules;
    uint64_t special = tile->open | (c->family->positive ? tile->at_zero : 0);
    if (tile->widest > 0) {
        double sd = local_sd(c), widest = widest_nearby(tile, c, rough);

        while (widest > rule->reach[rough] * sd && rule < &cmx_rules[tile->n_rules - 1])
            rule++;
        if (widest > rule->reach[rough] * sd)
            special |= too_wide(tile, c, rule->reach[rough] * sd);
    }

    _Alignas(32) double a[CMX_MOST_NODES * CMX_TILE], b[CMX_MOST_NODES * CMX_TILE],
        height[CMX_MOST_NODES * CMX_TILE];
    int n = tile->padded, offset = rule->first_row * n;
    evaluate_nodes(c, tile->x + offset, tile->log_x + offset, rule->n * n, a, b, height);
    cmx_exp_each(height, (size_t)(rule->n * n));
    add_node(a, b, height, weight * rule->weight[0], n, true, order, rows);
    for (int node = 1; node < rule->n; node++)
        add_node(a + node * n, b + node * n, height + node * n, weight * rule->weight[node], n,
                 false, order, rows);

    for (; special; special &= special - 1) {
        int i = __builtin_ctzll(special);
        double moments[CMX_N_MOMENTS];
        double log_density = cmx_class_log_density(c, tile->lower[i], tile->upper[i], moments);

        store_class(rows, i, weight * exp(cmx_max(log_density, least_exponent)), moments, order);
    }
}

static bool may_hold(const cmx_tile *tile, const cmx_density *density, int j)
{
    return tile->label == 0 || tile->label == density->label[j];
}

/* An outlier underflows every cohort's density, so its class is scaled by the largest. */
static void redo_in_logs(const cmx_tile *tile, int i, const cmx_density *density, cmx_order order,
                         cmx_integrals *out)
{
    double share[CMX_MAX_COHORTS], moments[CMX_MAX_COHORTS][CMX_N_MOMENTS];

    for (int j = 0; j < density->k; j++)
        share[j] = log(may_hold(tile, density, j) ? density->weight[j] : 0) +
                   cmx_class_log_density(&density->components[j], tile->lower[i], tile->upper[i],
                                         moments[j]);
    out->log_density[i] = cmx_softmax(share, density->k);
    out->inverse[i] = 1;
    for (int j = 0; j < density->k; j++)
        store_class(out->moment[j], i, share[j] > least_density ? share[j] : 0, moments[j], order);
}

CMX_INLINE double integrate(const cmx_tile *tile, const cmx_density *density, bool rough,
                            cmx_order order, cmx_integrals *restrict out)
{
    int n = tile->padded;
    double *restrict total = out->log_density;

#pragma omp simd
    for (int i = 0; i < n; i++)
        total[i] = least_density * 1e-30;
    for (int j = 0; j < density->k; j++) {
        if (!may_hold(tile, density, j)) {
            memset(out->moment[j], 0, (size_t)moments_for(order) * sizeof out->moment[j][0]);
            continue;
        }
        integrate_cohort(tile, &density->components[j], density->weight[j], rough, order,
                         out->moment[j]);
#pragma omp simd
        for (int i = 0; i < n; i++)
            total[i] += out->moment[j][CMX_ONE][i];
    }

    double outliers = 0;
#pragma omp simd reduction(+ : outliers)
    for (int i = 0; i < n; i++) {
        out->inverse[i] = 1 / total[i];
        outliers += total[i] < least_density ? 1 : 0;
    }
    cmx_log_each(total, (size_t)n);
    for (int i = 0; outliers > 0 && i < tile->size; i++)
        if (out->inverse[i] > 1 / least_density)
            redo_in_logs(tile, i, density, order, out);

    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += tile->count[i] * out->log_density[i];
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
