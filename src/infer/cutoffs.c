#include "infer/cutoffs.h"

#include "base/vector.h"

#include <math.h>

double cmx_overtaking_size(const cmx_density *density, int below, int above)
{
    const cmx_component *low = &density->components[below], *high = &density->components[above];
    double lead = log(density->weight[above] / density->weight[below]);
    double size = low->family->overtaking_size(low, high, lead);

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
                     cmx_interval span, const cmx_gear *gear, double *shares)
{
    int leader = likeliest_at(density, first_size(density, span));
    cmx_interval led = {.upper = -INFINITY};

    for (int j = 0; j < density->k; j++)
        shares[j] = 1;
    for (int i = 0; i <= n; i++) {
        const cmx_component *c = &density->components[leader];

        led = (cmx_interval){led.upper, i < n ? cutoffs[i].size : INFINITY};
        double right = cmx_gear_catches_within(gear, c, led) / cmx_gear_catches(gear, c, NULL);
        shares[leader] = cmx_max(shares[leader] - right, 0);
        if (i < n)
            leader = cutoffs[i].above;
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
