#include "traits/em.h"

#include "base/matrix.h"
#include "base/vector.h"

#include <math.h>
#include <string.h>

enum { SQUARE = CMX_MAX_TRAITS * CMX_MAX_TRAITS, BLOCK = 16 };

/* No group may be this many times narrower, in variance and in any direction, than the average. */
static const double variance_ratio = 400;

void cmx_em_state_from(const cmx_cloud *cloud, const cmx_groups *white, cmx_em_state *state)
{
    double *sum = state->sums;
    int d = cloud->d;

    state->k = white->k;
    state->loglik = -INFINITY;
    state->collapsed = state->converged = false;
    for (int j = 0; j < white->k; j++) {
        const cmx_group *g = &white->groups[j];
        double count = g->weight * cloud->total;

        state->label[j] = g->label;
        *sum++ = count;
        for (int a = 0; a < d; a++)
            *sum++ = count * g->mean[a];
        for (int a = 0; a < d; a++)
            for (int b = 0; b <= a; b++)
                *sum++ = count * (g->covariance[a * d + b] + g->mean[a] * g->mean[b]);
    }
}

static void free_group(const double *sum, int d, double total, cmx_group *g)
{
    double count = cmx_max(*sum++, 1e-9 * total);

    g->weight = count / total;
    for (int a = 0; a < d; a++)
        g->mean[a] = *sum++ / count;
    for (int a = 0; a < d; a++)
        for (int b = 0; b <= a; b++)
            g->covariance[a * d + b] = g->covariance[b * d + a] =
                *sum++ / count - g->mean[a] * g->mean[b];
}

static void pool_covariances(const cmx_groups *m, const double *volume, double *pooled)
{
    memset(pooled, 0, (size_t)(m->d * m->d) * sizeof *pooled);
    for (int j = 0; j < m->k; j++)
        for (int i = 0; i < m->d * m->d; i++)
            // NOLINTNEXTLINE(clang-analyzer-core.Undefined*): free_group() fills all d².
            pooled[i] += m->groups[j].weight / volume[j] * m->groups[j].covariance[i];
}

/* Alternates between the common shape and each group's volume (Celeux and Govaert 1995). */
static void fit_volumes(const cmx_groups *m, double *volume, double *shape)
{
    int d = m->d;

    for (int round = 0; round < 4; round++) {
        double factor[SQUARE], inverse[SQUARE];

        memcpy(factor, shape, (size_t)(d * d) * sizeof *shape);
        if (!cmx_cholesky(factor, d))
            return;
        cmx_invert(factor, d, inverse);
        for (int j = 0; j < m->k; j++) {
            double trace = 0;

            for (int i = 0; i < d * d; i++)
                trace += inverse[i] * m->groups[j].covariance[i];
            volume[j] = cmx_max(trace / d, 1e-9);
        }
        pool_covariances(m, volume, shape);
    }
}

/* Adds `least` to a covariance that does not exceed it in every direction. */
static bool widen(double *covariance, const double *least, int d)
{
    double excess[SQUARE];

    for (int i = 0; i < d * d; i++)
        excess[i] = covariance[i] - least[i];
    if (cmx_cholesky(excess, d))
        return false;
    for (int i = 0; i < d * d; i++)
        covariance[i] += least[i];
    return true;
}

bool cmx_em_groups(const cmx_cloud *cloud, cmx_spread spread, const cmx_em_state *state,
                   cmx_groups *white)
{
    int d = cloud->d, features = cmx_n_features(d);
    double volume[CMX_MAX_COHORTS] = {0}, pooled[SQUARE], least[SQUARE], total = 0;
    bool widened = false;

    white->family = cloud->family;
    white->k = state->k;
    white->d = d;
    for (int j = 0; j < state->k; j++)
        total += state->sums[j * features];
    for (int j = 0; j < state->k; j++) {
        free_group(state->sums + j * features, d, total, &white->groups[j]);
        white->groups[j].label = state->label[j];
        volume[j] = 1;
    }
    pool_covariances(white, volume, pooled);
    for (int i = 0; i < d * d; i++)
        least[i] = cloud->rounding[i] + pooled[i] / variance_ratio + (i % (d + 1) == 0) * 1e-10;
    if (spread == CMX_PROPORTIONAL)
        fit_volumes(white, volume, pooled);
    for (int j = 0; j < state->k; j++) {
        for (int i = 0; spread != CMX_UNEQUAL && i < d * d; i++)
            white->groups[j].covariance[i] = volume[j] * pooled[i];
        widened |= widen(white->groups[j].covariance, least, d);
    }
    return widened;
}

/* A group's weighted log density is these coefficients times the features. */
static bool expand(const cmx_group *g, int d, double *coefficient)
{
    double factor[SQUARE], precision[SQUARE], *quadratic = coefficient + 1 + d, determinant = 1;

    memcpy(factor, g->covariance, (size_t)(d * d) * sizeof *factor);
    if (!cmx_cholesky(factor, d))
        return false;
    cmx_invert(factor, d, precision);
    for (int a = 0; a < d; a++)
        determinant *= factor[a * d + a];
    coefficient[0] = log(g->weight / determinant) - d * log(2 * CMX_PI) / 2;
    for (int a = 0; a < d; a++) {
        coefficient[1 + a] = 0;
        for (int b = 0; b < d; b++)
            coefficient[1 + a] += precision[a * d + b] * g->mean[b];
        coefficient[0] -= coefficient[1 + a] * g->mean[a] / 2;
        for (int b = 0; b <= a; b++)
            *quadratic++ = -precision[a * d + b] / (a == b ? 2 : 1);
    }
    return true;
}

typedef double batch_row[CMX_BATCH];

CMX_INLINE void make_features(const cmx_batch *batch, int d, batch_row *restrict features)
{
    for (int i = 0; i < CMX_BATCH; i++)
        features[0][i] = 1;
    memcpy(features + 1, batch->x, (size_t)d * sizeof *features);
    features += 1 + d;
    for (int a = 0; a < d; a++)
        for (int b = 0; b <= a; b++, features++) {
#pragma omp simd
            for (int i = 0; i < CMX_BATCH; i++)
                (*features)[i] = batch->x[a][i] * batch->x[b][i];
        }
}

/* Working on a block at a time keeps its sums in registers. */
CMX_INLINE void combine(const double *coefficient, batch_row *features, int n, double *restrict out)
{
    for (int first = 0; first < CMX_BATCH; first += 2 * BLOCK) {
        double sum[2 * BLOCK] = {0};

        for (int f = 0; f < n; f++) {
#pragma GCC unroll 32
            for (int i = 0; i < 2 * BLOCK; i++)
                // NOLINTNEXTLINE(clang-analyzer-core.Undefined*): expand() fills all n.
                sum[i] += coefficient[f] * features[f][first + i];
        }
        memcpy(out + first, sum, sizeof sum);
    }
}

/* Three sums at a time do not wait for each other. The features are padded to allow it. */
CMX_INLINE void accumulate(const double *restrict weight, batch_row *features, int n, double *sums)
{
    for (int f = 0; f < n; f += 3) {
        double a = 0, b = 0, c = 0;

#pragma omp simd reduction(+ : a, b, c)
        for (int i = 0; i < CMX_BATCH; i++) {
            a += weight[i] * features[f][i];
            b += weight[i] * features[f + 1][i];
            c += weight[i] * features[f + 2][i];
        }
        sums[f] += a;
        if (f + 1 < n)
            sums[f + 1] += b;
        if (f + 2 < n)
            sums[f + 2] += c;
    }
}

CMX_VECTORISED static void expect_batch(const cmx_batch *batch, int d, const double *coefficients,
                                        cmx_em_state *next)
{
    int n = cmx_n_features(d), k = next->k;
    _Alignas(32) batch_row features[CMX_MAX_FEATURES], share[CMX_MAX_COHORTS], top, total,
        per_total;

    make_features(batch, d, features);
    memset(features + n, 0, (size_t)((3 - n % 3) % 3) * sizeof *features);
    for (int j = 0; j < k; j++) {
        combine(coefficients + j * n, features, n, share[j]);
        for (int i = 0; batch->has_labels && i < batch->size; i++)
            if (batch->label[i] && batch->label[i] != next->label[j])
                share[j][i] = -1e100;
#pragma omp simd
        for (int i = 0; i < CMX_BATCH; i++)
            top[i] = j == 0 ? share[j][i] : cmx_max(top[i], share[j][i]);
    }
    for (int j = 0; j < k; j++) {
#pragma omp simd
        for (int i = 0; i < CMX_BATCH; i++)
            share[j][i] = cmx_max(share[j][i] - top[i], -200);
    }
    cmx_exp_each(share[0], (size_t)k * CMX_BATCH);
    memset(total, 0, sizeof total);
    for (int j = 0; j < k; j++) {
#pragma omp simd
        for (int i = 0; i < CMX_BATCH; i++)
            total[i] += share[j][i];
    }
#pragma omp simd
    for (int i = 0; i < CMX_BATCH; i++)
        per_total[i] = batch->count[i] / total[i];
    cmx_log_each(total, CMX_BATCH);

    double loglik = 0, doubt = 0;
#pragma omp simd reduction(+ : loglik, doubt)
    for (int i = 0; i < CMX_BATCH; i++) {
        loglik += batch->count[i] * (top[i] + total[i]);
        doubt += batch->count[i] * total[i];
    }
    next->loglik += loglik;
    next->log_certainty -= doubt;
    for (int j = 0; j < k; j++) {
#pragma omp simd
        for (int i = 0; i < CMX_BATCH; i++)
            share[j][i] *= per_total[i];
        accumulate(share[j], features, n, next->sums + j * n);
    }
}

static size_t used_bytes(const cmx_cloud *cloud, const cmx_em_state *state)
{
    return offsetof(cmx_em_state, sums) +
           (size_t)(state->k * cmx_n_features(cloud->d)) * sizeof(double);
}

double cmx_shares_of_others(const cmx_cloud *cloud, cmx_groups *groups)
{
    double animals[CMX_MAX_COHORTS + 1], sum = 0, loglik = 0;
    cmx_group *end = groups->groups + groups->k;

    if (!cloud->known_by_group)
        return 0;
    cmx_cloud_tally(cloud, animals);
    animals[0] = 0;
    for (cmx_group *g = groups->groups; g < end; g++)
        sum += g->weight = cmx_max(g->weight - animals[g->label] / cloud->total, 1e-7);
    for (cmx_group *g = groups->groups; g < end; g++)
        loglik += animals[g->label] * log(g->weight /= sum);
    return loglik;
}

void cmx_em_expect(const cmx_cloud *cloud, const cmx_groups *white, cmx_em_state *state)
{
    int n = cmx_n_features(cloud->d);
    double coefficients[CMX_MAX_COHORTS * CMX_MAX_FEATURES], of_labels = 0;
    cmx_groups of_others;
    bool valid = true;

    if (cloud->known_by_group) {
        of_others = *white;
        of_labels = cmx_shares_of_others(cloud, &of_others);
        white = &of_others;
    }
    state->k = white->k;
    for (int j = 0; j < white->k; j++) {
        valid &= expand(&white->groups[j], cloud->d, coefficients + j * n);
        state->label[j] = white->groups[j].label;
    }
    state->loglik = valid ? cloud->total * cloud->log_jacobian - of_labels : -INFINITY;
    state->log_certainty = 0;
    if (valid)
        memset(state->sums, 0, (size_t)(state->k * n) * sizeof *state->sums);
    for (size_t b = 0; valid && b < cloud->n_batches; b++)
        expect_batch(&cloud->batches[b], cloud->d, coefficients, state);
}

void cmx_em_step(const cmx_cloud *cloud, cmx_spread spread, const cmx_em_state *from,
                 cmx_em_state *to)
{
    cmx_groups white;
    bool collapsed = cmx_em_groups(cloud, spread, from, &white);

    memmove(to, from, used_bytes(cloud, from));
    to->collapsed = collapsed;
    cmx_em_expect(cloud, &white, to);
}

/* Two steps, then a leap along their path: SQUAREM (Varadhan and Roland 2008). */
static void leap(const cmx_cloud *cloud, cmx_spread spread, double *longest, cmx_em_state *state)
{
    int n = state->k * cmx_n_features(cloud->d);
    double stride = 0, bend = 0;
    cmx_em_state first, second;

    cmx_em_step(cloud, spread, state, &first);
    cmx_em_step(cloud, spread, &first, &second);
    for (int i = 0; i < n; i++) {
        stride += cmx_square(first.sums[i] - state->sums[i]);
        bend += cmx_square(second.sums[i] - 2 * first.sums[i] + state->sums[i]);
    }
    double length = bend > 0 ? cmx_clamp(sqrt(stride / bend), 1, *longest) : 1;
    for (int i = 0; i < n; i++)
        state->sums[i] += length * (2 * (first.sums[i] - state->sums[i]) +
                                    length * (second.sums[i] - 2 * first.sums[i] + state->sums[i]));
    cmx_em_step(cloud, spread, state, state);

    bool rose = state->loglik >= second.loglik && state->collapsed <= second.collapsed;
    if (!rose)
        memcpy(state, &second, used_bytes(cloud, &second));
    *longest = !rose ? cmx_max(length / 4, 1) : length == *longest ? 4 * length : *longest;
}

void cmx_em_run(const cmx_cloud *cloud, cmx_spread spread, int steps, double tolerance,
                cmx_em_state *state)
{
    double longest = 2;

    cmx_em_step(cloud, spread, state, state);
    state->converged = false;
    for (int taken = 1; taken < steps && !state->converged && isfinite(state->loglik); taken += 3) {
        double before = state->loglik;

        leap(cloud, spread, &longest, state);
        state->converged = fabs(state->loglik - before) < tolerance + 1e-12 * fabs(before);
    }
}
