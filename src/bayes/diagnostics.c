#include "bayes/diagnostics.h"

#include "base/order.h"
#include "base/vector.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fft_halfcomplex.h>
#include <gsl/gsl_fft_real.h>
#include <math.h>
#include <string.h>

/* Good chains forget within a few lags, which direct sums reach sooner than a Fourier transform. */
enum { MOST_DIRECT_LAGS = 200 };

/* Half-chains, one after another, each centred on its own mean. */
typedef struct {
    double *values;
    size_t chains, length;
    double within, pooled;  /* variances: the mean within a chain, and the estimate overall */
    double *autocovariance; /* at every lag, once the transform has been taken */
    cmx_pool *pool;
} series;

bool cmx_chain_layout_init(cmx_chain_layout *layout, size_t chains, size_t length, cmx_pool *pool)
{
    size_t n = chains * length;
    double *scores = cmx_pool_alloc(pool, n, sizeof *scores);

    for (size_t rank = 0; scores && rank < n / 2; rank++) {
        scores[rank] = gsl_cdf_ugaussian_Pinv(((double)rank + 5.0 / 8) / ((double)n + 0.25));
        scores[n - 1 - rank] = -scores[rank];
    }
    *layout = (cmx_chain_layout){chains, length, scores};
    return scores != NULL;
}

CMX_VECTORISED static double dot(const double *x, const double *y, size_t n)
{
    return cmx_dot(x, y, (int)n);
}

CMX_VECTORISED static double subtract_mean(double *values, size_t n)
{
    double mean = 0;

#pragma omp simd reduction(+ : mean)
    for (size_t i = 0; i < n; i++)
        mean += values[i];
    mean /= (double)n;
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        values[i] -= mean;
    return mean;
}

static void centre(series *s)
{
    double sum = 0, squares = 0, chains = (double)s->chains, length = (double)s->length;

    for (size_t c = 0; c < s->chains; c++) {
        double mean = subtract_mean(s->values + c * s->length, s->length);

        sum += mean;
        squares += mean * mean;
    }
    s->within = dot(s->values, s->values, s->chains * s->length) / (chains * (length - 1));
    s->pooled = s->within * (length - 1) / length + (squares - sum * sum / chains) / (chains - 1);
    s->autocovariance = NULL;
}

static void transform(series *s)
{
    size_t padded = 2;
    while (padded < 2 * s->length)
        padded *= 2;
    double *power = cmx_pool_alloc(s->pool, padded, sizeof *power);
    double *work = cmx_pool_alloc(s->pool, padded, sizeof *work);
    if (!power || !work)
        return;

    for (size_t c = 0; c < s->chains; c++) {
        memset(work, 0, padded * sizeof *work);
        memcpy(work, s->values + c * s->length, s->length * sizeof *work);
        gsl_fft_real_radix2_transform(work, 1, padded);
        for (size_t i = 0; i < padded; i++)
            power[i <= padded / 2 ? i : padded - i] += work[i] * work[i];
    }
    gsl_fft_halfcomplex_radix2_inverse(power, 1, padded);
    s->autocovariance = power;
}

static double autocorrelation(series *s, size_t lag)
{
    double sum = 0;

    if (lag > MOST_DIRECT_LAGS && !s->autocovariance && !s->pool->failed)
        transform(s);
    for (size_t c = 0; !s->autocovariance && c < s->chains; c++)
        sum += dot(s->values + c * s->length, s->values + c * s->length + lag, s->length - lag);
    if (s->autocovariance)
        sum = s->autocovariance[lag];
    return 1 - (s->within - sum / (double)(s->chains * s->length)) / s->pooled;
}

/* Geyer's (1992) initial monotone sequence: pairs of lags are summed while they are positive. */
static double effective_size(series *s)
{
    double total = (double)(s->chains * s->length), sum = 0, previous = INFINITY;
    double even = 1, odd = autocorrelation(s, 1);
    if (!(s->within > 0))
        return NAN;

    for (size_t lag = 2; lag + 3 < s->length && even + odd > 0; lag += 2) {
        previous = cmx_min(previous, even + odd);
        sum += previous;
        even = autocorrelation(s, lag);
        odd = autocorrelation(s, lag + 1);
    }
    return total / cmx_max(2 * sum - 1 + cmx_max(even, 0), 1 / log10(total));
}

/* Gives each draw the normal score of its rank. Rejected moves leave ties, which share theirs. */
static void score_ranks(const cmx_chain_layout *layout, const cmx_ranked *sorted, series *s)
{
    size_t n = layout->chains * layout->length;

    for (size_t begin = 0, end = 1; begin < n; begin = end++) {
        while (end < n && sorted[end].value == sorted[begin].value)
            end++;
        double score =
            (layout->scores[(begin + end - 1) / 2] + layout->scores[(begin + end) / 2]) / 2;
        for (size_t i = begin; i < end; i++)
            s->values[sorted[i].index] = score;
    }
    centre(s);
}

/* Distances from the median, in order, by merging the two halves of the sorted draws. */
static void fold(const cmx_ranked *sorted, size_t n, double median, cmx_ranked *folded)
{
    for (size_t below = n / 2, above = n / 2, i = 0; i < n; i++) {
        bool down = above == n ||
                    (below > 0 && median - sorted[below - 1].value < sorted[above].value - median);

        folded[i] = down ? sorted[--below] : sorted[above++];
        folded[i].value = fabs(folded[i].value - median);
    }
}

static void diagnose(const cmx_chain_layout *layout, const double *draws, cmx_ranked *sorted,
                     series *s, cmx_summary *summary)
{
    size_t n = layout->chains * layout->length;

    score_ranks(layout, sorted, s);
    summary->rhat = sqrt(s->pooled / s->within);
    summary->ess_bulk = effective_size(s);

    fold(sorted, n, summary->median, sorted + n);
    score_ranks(layout, sorted + n, s);
    summary->rhat = fmax(summary->rhat, sqrt(s->pooled / s->within));

    for (int side = 0; side < 2; side++) {
        double quantile = cmx_quantile(sorted, n, side ? 0.95 : 0.05);

        for (size_t i = 0; i < n; i++)
            s->values[i] = draws[i] <= quantile;
        centre(s);
        summary->ess_tail = fmin(summary->ess_tail, effective_size(s));
    }
}

bool cmx_summarise(const cmx_chain_layout *layout, const double *draws, double level,
                   cmx_summary *summary)
{
    cmx_pool pool = {0};
    size_t all = layout->chains * layout->length, n = 0, negative = 0;
    cmx_ranked *sorted = cmx_pool_alloc(&pool, 2 * all, sizeof *sorted);
    series s = {cmx_pool_alloc(&pool, all, sizeof *s.values), 2 * layout->chains,
                layout->length / 2, .pool = &pool};

    *summary = (cmx_summary){NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    for (size_t i = 0; sorted && s.values && i < all; i++)
        if (isfinite(draws[i])) {
            negative += draws[i] < 0;
            s.values[n] = draws[i];
            sorted[n++] = (cmx_ranked){draws[i], (uint32_t)i};
        }
    if (n >= 2) {
        cmx_sort_ranked(sorted, sorted + all, n);
        bool moves = sorted[n - 1].value - sorted->value > 1e-12 * fabs(sorted->value);

        summary->mean = moves ? subtract_mean(s.values, n) : sorted->value;
        summary->sd = moves ? sqrt(dot(s.values, s.values, n) / (double)(n - 1)) : 0;
        summary->lower = cmx_quantile(sorted, n, (1 - level) / 2);
        summary->median = cmx_quantile(sorted, n, 0.5);
        summary->upper = cmx_quantile(sorted, n, (1 + level) / 2);
        summary->p_negative = (double)negative / (double)n;
        if (moves && n == all)
            diagnose(layout, draws, sorted, &s, summary);
    }
    bool done = !pool.failed;
    cmx_pool_free(&pool);
    return done;
}
