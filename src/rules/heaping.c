#include "rules/heaping.h"

#include "base/vector.h"

#include <math.h>

enum { MOST_STEPS = 1 << 16 };

/* Round numbers, in steps of the recorded size. */
static const int periods[] = {2, 4, 5, 10, 20, 25, 50, 100};
/* Each of the periods is tested, so chance should pass this about 1 time in 5,000 for each. */
static const double least_z = 3.5;
/* A smaller excess than this does less harm than wider classes would. */
static const double least_ratio = 1.15;
/* As at the peak of a cohort whose SD is 1.4 strides. */
static const double greatest_bulge = 1.3;

typedef struct {
    const double *counts;
    long long n, first; /* counts[0] is for the size `first` steps from zero */
    double least;       /* the smallest count that is not zero */
} lattice;

static double count_at(const lattice *l, long long i)
{
    return i >= 0 && i < l->n ? l->counts[i] : 0;
}

/* The count that a smooth curve through the neighbours gives; NaN at the peak of a cohort too
 * narrow to tell from a heap. A cohort's log density is near a parabola, which gives the bulge. */
static double expected_at(const lattice *l, long long i, long long period, long long stride)
{
    long long far = period == 2 * stride ? 3 : 2; /* the next neighbours that are not heaps */
    double left = count_at(l, i - stride), right = count_at(l, i + stride), slack = 3 * l->least;
    double inner = left + right + slack;
    double outer = count_at(l, i - far * stride) + count_at(l, i + far * stride) + slack;
    double bulge = pow(inner / outer, 1 / (double)(far * far - 1));

    if (bulge > greatest_bulge || (stride > 1 && left + right < slack))
        return NAN;
    return (left + right) / 2 * (left + right > 20 * l->least ? cmx_max(bulge, 1) : 1);
}

/* By how many SDs multiples of `period` exceed their neighbours `stride` away; 0 if by little. */
static double excess_on(const lattice *l, long long period, long long stride)
{
    double observed = 0, expected = 0, scatter = 0, neighbours = 0;
    double top_observed = 0, top_expected = 0;

    for (long long i = ((-l->first) % period + period) % period; i < l->n; i += period) {
        double smooth = expected_at(l, i, period, stride);
        double left = count_at(l, i - stride), right = count_at(l, i + stride);

        if (isnan(smooth))
            continue;
        observed += l->counts[i];
        expected += smooth;
        scatter += cmx_square(left - right);
        neighbours += left + right;
        if (l->counts[i] - smooth > top_observed - top_expected) {
            top_observed = l->counts[i];
            top_expected = smooth;
        }
    }
    /* One heap alone may be a real cohort. */
    observed -= top_observed;
    expected -= top_expected;

    /* Raised counts scatter more than chance; the smallest count bounds by how much. */
    double dispersion = cmx_clamp(scatter / (neighbours + 1), 1, cmx_max(3 * l->least - 2, 1));
    double variance =
        dispersion * (period == 2 * stride ? observed + expected : (observed + 2 * expected) / 2);
    return observed > least_ratio * expected ? (observed - expected) / sqrt(variance + 1) : 0;
}

/* The period with the clearest heaps among multiples of `stride`, or `stride` if none has any. */
static long long clearest_period(const lattice *l, long long stride)
{
    long long clearest = stride;
    double largest = least_z;

    for (size_t i = 0; i < CMX_COUNT(periods); i++) {
        bool possible =
            periods[i] > stride && periods[i] % stride == 0 && periods[i] <= 10 * stride;
        double z = possible ? excess_on(l, periods[i], stride) : 0;

        if (z > largest) {
            largest = z;
            clearest = periods[i];
        }
    }
    return clearest;
}

double cmx_heaping_step(const cmx_sample *sample, double scale, cmx_pool *pool)
{
    double width = sample->width, first = sample->classes[0].value / width;
    double steps = sample->classes[sample->n_classes - 1].value / width - first;
    if (!(width > 0) || steps >= MOST_STEPS || fabs(first) > 1e12 ||
        fabs(first - rint(first)) > 1e-6)
        return 0;

    lattice l = {.n = llrint(steps) + 1, .first = llrint(first), .least = INFINITY};
    double *counts = cmx_pool_alloc(pool, (size_t)l.n, sizeof *counts);
    if (!counts)
        return 0;
    for (const cmx_class *c = sample->classes; c < sample->classes + sample->n_classes; c++)
        if (c->count > 0 && !cmx_class_is_open(c)) {
            counts[llrint(c->value / width - first)] += scale * c->count;
            l.least = cmx_min(l.least, scale * c->count);
        }
    l.counts = counts;

    long long stride = 1;
    for (long long next; (next = clearest_period(&l, stride)) > stride;)
        stride = next;
    cmx_pool_release(pool, counts);
    return stride > 1 ? (double)stride * width : 0;
}
