#include "rules/heaping.h"

#include "rules/plausible.h"
#include "rules/steps.h"

#include <gsl/gsl_pow_int.h>

/* In steps of the recorded size, or of a finer lattice that was found first. */
static const int periods[] = {2, 3, 4, 5, 10};

/* Chance should pass each test about 1 time in 5,000 on round numbers. There are many more tests
 * of other lattices, so they need more. */
static const double round_z = 3.5, other_z = 4.2;

/* Once a comb is found, less shows that it is part of a finer one. */
static const double other_teeth_z = 2;

/* A smaller excess than this does less harm than wider classes would. */
static const double least_ratio = 1.15;

/* As at the peak of a cohort whose SD is 1.4 strides. */
static const double greatest_bulge = 1.3;

/* Where a real cohort could have this SD, in steps, so many heaps may be cohorts. Anywhere, one
 * may.
 */
static const double one_class_sd = 0.3;
enum { NARROW_COHORTS = 3 };

/* Every `period`th step, from number `phase`. */
typedef struct {
    int period, phase;
} comb;

/* A comb's steps against what their neighbours suggest. */
typedef struct {
    double observed, expected;
} tally;

/* The count that a smooth curve through the neighbours gives; NaN at the peak of a cohort too
 * narrow to tell from a heap. A cohort's log density is near a parabola, which gives the bulge. */
static double expected_at(const cmx_steps *s, int i, int period, int stride)
{
    int far = period <= 3 * stride ? period / stride + 1 : 2; /* the next that are not heaps */
    double sides = cmx_count_at(s, i - stride) + cmx_count_at(s, i + stride), slack = 3 * s->least;
    double outer = cmx_count_at(s, i - far * stride) + cmx_count_at(s, i + far * stride);

    if (stride > 1 && sides < slack)
        return NAN;
    if (sides <= outer)
        return sides / 2;

    double ratio = (sides + slack) / (outer + slack), power = far * far - 1;
    if (ratio > gsl_pow_int(greatest_bulge, (int)power))
        return NAN;
    return sides > 20 * s->least ? sides / 2 * pow(ratio, 1 / power) : sides / 2;
}

/* Keeps the n with the largest excess, largest first. */
static void keep_largest(tally *kept, int n, tally heap)
{
    for (int i = 0; i < n; i++)
        if (heap.observed - heap.expected > kept[i].observed - kept[i].expected) {
            tally displaced = kept[i];
            kept[i] = heap;
            heap = displaced;
        }
}

/* By how many SDs the comb's steps exceed their neighbours `stride` away; 0 if by little. */
static double excess_on(const cmx_steps *s, comb c, int stride)
{
    tally all = {0}, doubtful[1 + NARROW_COHORTS] = {{0}};
    double scatter = 0, neighbours = 0;

    for (int i = c.phase; i < s->n; i += c.period) {
        tally here = {s->counts[i], expected_at(s, i, c.period, stride)};
        double left = cmx_count_at(s, i - stride), right = cmx_count_at(s, i + stride);

        if (isnan(here.expected))
            continue;
        all.observed += here.observed;
        all.expected += here.expected;
        scatter += cmx_square(left - right);
        neighbours += left + right;
        if (CMX_LEAST_CV * fabs(s->first + i) < one_class_sd * stride)
            keep_largest(doubtful + 1, NARROW_COHORTS, here);
        else
            keep_largest(doubtful, 1, here);
    }
    for (size_t i = 0; i < CMX_COUNT(doubtful); i++) {
        all.observed -= doubtful[i].observed;
        all.expected -= doubtful[i].expected;
    }
    if (!(all.observed > least_ratio * all.expected))
        return 0;

    /* Raised counts scatter more than chance; the smallest count bounds by how much. A neighbour
     * that serves two heaps counts twice. */
    double dispersion = cmx_clamp(scatter / (neighbours + 1), 1, cmx_max(3 * s->least - 2, 1));
    double variance =
        c.period == 2 * stride ? all.observed + all.expected : all.observed / 2 + all.expected;
    return (all.observed - all.expected) / sqrt(dispersion * variance + 1);
}

static bool is_round(const cmx_steps *s, comb c)
{
    return 100 % c.period == 0 && fabs(remainder(s->first + c.phase, c.period)) < 1e-6;
}

/* The comb with the clearest heaps among the steps of `within`; that itself if none has any. */
static comb clearest_within(const cmx_steps *s, comb within)
{
    comb clearest = within;
    double largest = 0;

    for (size_t p = 0; p < CMX_COUNT(periods); p++)
        for (comb c = {periods[p] * within.period, within.phase}; c.phase < c.period;
             c.phase += within.period) {
            double z = within.period == 1 || is_round(s, c) ? excess_on(s, c, within.period) : 0;

            if (z > largest && z > (is_round(s, c) || c.period == 2 ? round_z : other_z)) {
                largest = z;
                clearest = c;
            }
        }
    return clearest;
}

/* Part of a finer comb may show more clearly than the whole, by chance. */
static comb finest_like(const cmx_steps *s, comb c)
{
    for (int period = 2; period < c.period; period++) {
        double others = 0;
        int n = c.period / period - 1;

        for (int i = 1; c.period % period == 0 && i <= n; i++)
            others += excess_on(s, (comb){c.period, (c.phase + i * period) % c.period}, 1);
        if (others > other_teeth_z * sqrt(n))
            return (comb){period, c.phase % period};
    }
    return c;
}

cmx_lattice cmx_find_heaping(const cmx_sample *sample, double scale, cmx_pool *pool)
{
    cmx_steps steps = cmx_steps_of(sample, scale, pool);
    comb found = finest_like(&steps, clearest_within(&steps, (comb){1, 0}));

    /* Heaps on fives may be higher still on tens. */
    for (int period = 1; found.period > period;) {
        period = found.period;
        found = clearest_within(&steps, found);
    }
    cmx_pool_release(pool, steps.counts);
    if (found.period == 1)
        return (cmx_lattice){0};
    return (cmx_lattice){found.period * sample->width,
                         sample->classes->value + found.phase * sample->width};
}
