#include "infer/cutoffs.h"

#include "base/vector.h"

#include <math.h>

/* The log of the odds for one cohort against another is c + b t + a t², with t in SDs of the
 * first. The rising root is the one wanted. */
static double overtaking_on_parabola(const cmx_component *low, const cmx_component *high,
                                     double lead)
{
    double ratio = low->scale / high->scale, shift = (low->centre - high->centre) / high->scale;
    double a = (1 - ratio * ratio) / 2, b = -ratio * shift, c = lead - shift * shift / 2;
    double root = sqrt(b * b - 4 * a * c);
    double u = low->centre + low->scale * (b > 0 ? -2 * c / (b + root) : (root - b) / (2 * a));

    return low->family->logged ? exp(u) : u;
}

/* For gamma cohorts it is c + p (e^y - 1) + q y, with y the log of size over the first's mean. */
static double overtaking_of_gammas(const cmx_component *low, const cmx_component *high, double lead)
{
    double shape_low = 1 / cmx_square(low->skew), shape_high = 1 / cmx_square(high->skew);
    double ratio = low->mean / high->mean, c = lead - shape_high * (ratio - 1 - log(ratio));
    double p = shape_low - shape_high * ratio, q = shape_high - shape_low;
    if (p <= 0 && q <= 0)
        return NAN;

    /* The curve turns at most once. From its rising side, Newton's steps stay on that side. */
    double y = -log(ratio) / 2;
    if (p * q < 0 && p * exp(y) + q <= 0)
        y = log(-q / p) + (p > 0 ? low->skew : -low->skew);
    for (int step = 0; step < 100; step++) {
        double grown = expm1(y), slope = p * (grown + 1) + q;
        if (!(slope > 0))
            break;

        double move = (c + p * grown + q * y) / slope;
        y -= cmx_clamp(move, -1, 1);
        if (fabs(move) < 1e-9 * low->skew)
            return low->mean * exp(y);
    }
    return NAN;
}

double cmx_overtaking_size(const cmx_density *density, int below, int above)
{
    const cmx_component *low = &density->components[below], *high = &density->components[above];
    double lead = log(density->weight[above] / density->weight[below]) + high->log_constant -
                  low->log_constant;
    double size = low->skew > 0 ? overtaking_of_gammas(low, high, lead)
                                : overtaking_on_parabola(low, high, lead);

    return isfinite(size) ? size : NAN;
}

static int likeliest_at(const cmx_density *density, double size)
{
    double membership[CMX_MAX_COHORTS];

    cmx_density_at(density, size, size, membership);
    return cmx_largest(membership, density->k);
}

/* A positive family has no density at zero, where a sample's first class may begin. */
static double first_size(const cmx_density *density, cmx_interval span)
{
    return density->components->family->positive ? cmx_max(span.lower, 1e-9 * span.upper)
                                                 : span.lower;
}

int cmx_find_cutoffs(const cmx_density *density, cmx_interval span, cmx_cutoff *cutoffs)
{
    double size = first_size(density, span);
    int n = 0;

    for (int leader = likeliest_at(density, size); n < CMX_MAX_CUTOFFS; n++) {
        cmx_cutoff next = {span.upper, leader, leader};

        for (int rival = 0; rival < density->k; rival++) {
            double at = rival == leader ? NAN : cmx_overtaking_size(density, leader, rival);

            if (at > size && at < next.size)
                next = (cmx_cutoff){at, leader, rival};
        }
        if (next.above == leader)
            break;
        cutoffs[n] = next;
        size = next.size;
        leader = next.above;
    }
    return n;
}

void cmx_misassigned(const cmx_density *density, const cmx_cutoff *cutoffs, int n,
                     cmx_interval span, cmx_interval range, double *shares)
{
    for (int j = 0; j < density->k; j++)
        shares[j] = 1;
    for (int i = 0; i <= n; i++) {
        int j = i > 0 ? cutoffs[i - 1].above : likeliest_at(density, first_size(density, span));

        shares[j] -= cmx_density_share(density, j, i > 0 ? cutoffs[i - 1].size : range.lower,
                                       i < n ? cutoffs[i].size : range.upper) /
                     cmx_density_share(density, j, range.lower, range.upper);
        shares[j] = cmx_max(shares[j], 0);
    }
}

static bool is_undecided(const cmx_density *density, double size, double probability)
{
    double membership[CMX_MAX_COHORTS];

    cmx_density_at(density, size, size, membership);
    return membership[cmx_largest(membership, density->k)] < probability;
}

/* Bisects between a decided size and an undecided one. */
static double band_edge(const cmx_density *density, double decided, double undecided,
                        double probability)
{
    for (int step = 0; step < 40; step++) {
        double middle = (decided + undecided) / 2;

        *(is_undecided(density, middle, probability) ? &undecided : &decided) = middle;
    }
    return undecided;
}

int cmx_undecided_bands(const cmx_density *density, cmx_interval span, double probability,
                        cmx_interval bands[CMX_MAX_CUTOFFS])
{
    /* A band around a cut-off may be narrower than the steps, so the cut-offs are visited too. */
    const int steps = 1000;
    cmx_cutoff cutoffs[CMX_MAX_CUTOFFS];
    int n_cutoffs = cmx_find_cutoffs(density, span, cutoffs), next_cutoff = 0, n = 0;
    double start = first_size(density, span), previous = start;
    bool inside = false;

    for (int step = 0; step <= steps && n < CMX_MAX_CUTOFFS;) {
        double size = start + (span.upper - start) * step / steps;
        if (next_cutoff < n_cutoffs && cutoffs[next_cutoff].size < size)
            size = cutoffs[next_cutoff++].size;
        else
            step++;

        bool undecided = is_undecided(density, size, probability);
        if (undecided && !inside)
            bands[n] = (cmx_interval){band_edge(density, previous, size, probability), span.upper};
        if (inside && !undecided)
            bands[n++].upper = band_edge(density, size, previous, probability);
        inside = undecided;
        previous = size;
    }
    return n + inside;
}
