#include "track/catches.h"

#include "base/vector.h"

#include <math.h>

int cmx_bin_of(const cmx_bins *bins, double size)
{
    int low = 0, left = bins->n;

    while (left > 1) {
        int half = left / 2;

        low += bins->edge[low + half] <= size ? half : 0;
        left -= half;
    }
    return low;
}

/* Bins widen as the root of size, and stay under a cohort's SD. They are whole recorded classes. */
static void make_bins(cmx_bins *bins, const cmx_sample *like, double largest)
{
    double step = cmx_sample_step(like), edge = like->classes->upper;

    edge = step > 0 ? edge - step * floor(edge / step + 1e-9) : 0;
    bins->edge[0] = cmx_max(edge, 0);
    for (bins->n = 0; bins->n < CMX_MOST_BINS && edge < 1.5 * largest; bins->n++) {
        double width =
            largest * (0.003 + 0.027 * sqrt(cmx_max(edge, 0) / largest)) * (edge > largest ? 2 : 1);

        width = step > 0 ? step * cmx_max(rint(width / step), 1) : width;
        bins->middle[bins->n] = edge + width / 2;
        bins->log_middle[bins->n] = log(edge + width / 2);
        bins->edge[bins->n + 1] = edge += width;
    }
}

static void add_class(const cmx_bins *bins, const cmx_class *c, cmx_catch *own)
{
    double slack = 1e-9 * bins->edge[bins->n], animals = own->scale * c->count;
    int first = cmx_bin_of(bins, c->lower + slack), last = cmx_bin_of(bins, c->upper - slack);

    if (isinf(c->lower))
        own->lowest = first = last;
    if (isinf(c->upper))
        own->highest = last = first;
    if (last <= first) {
        own->count[first] += animals;
        return;
    }
    for (int i = first; i <= last; i++)
        own->count[i] +=
            animals *
            ((i < last ? bins->edge[i + 1] : c->upper) - (i > first ? bins->edge[i] : c->lower)) /
            (c->upper - c->lower);
}

void cmx_catch_gather(const cmx_catch *own, int n_bins, double *values)
{
    for (int i = 0; i < own->lowest; i++) {
        values[own->lowest] += i >= own->first ? values[i] : 0;
        values[i] = 0;
    }
    for (int i = own->highest + 1; i < n_bins; i++) {
        values[own->highest] += i < own->end ? values[i] : 0;
        values[i] = 0;
    }
}

/* A bin that a limit cuts through is left out. */
static void tally(const cmx_bins *bins, cmx_catch *own)
{
    cmx_interval reach = cmx_gear_reach(&own->sample->gear);
    double slack = 1e-9 * bins->edge[bins->n];

    own->first = reach.lower > bins->edge[0] + slack
                     ? cmx_min_int(cmx_bin_of(bins, reach.lower - slack) + 1, bins->n - 1)
                     : 0;
    own->end = reach.upper < bins->edge[bins->n]
                   ? cmx_max_int(cmx_bin_of(bins, reach.upper + slack), own->first + 1)
                   : bins->n;
    own->lowest = own->first;
    own->highest = own->end - 1;
    for (size_t i = 0; i < own->sample->n_classes; i++)
        add_class(bins, &own->sample->classes[i], own);
    cmx_catch_gather(own, bins->n, own->count);
    for (int i = 0; i < bins->n; i++)
        own->animals += own->count[i];
}

/* An open class has no one size, so its ages are not used. */
static void tally_aged(const cmx_bins *bins, cmx_catch *own, cmx_pool *pool)
{
    const cmx_sample *sample = own->sample;
    size_t groups = sample->known ? (size_t)sample->n_groups : 0;

    own->aged = groups ? cmx_pool_alloc(pool, groups * (size_t)bins->n, sizeof *own->aged) : NULL;
    for (size_t g = 0; own->aged && g < groups; g++) {
        double animals[CMX_MOST_BINS] = {0};

        for (size_t i = 0; i < sample->n_classes; i++)
            if (!cmx_class_is_open(&sample->classes[i]))
                animals[cmx_bin_of(bins, (sample->classes[i].lower + sample->classes[i].upper) /
                                             2)] += own->scale * sample->known[i * groups + g];
        for (int bin = 0; bin < bins->n; bin++)
            if (animals[bin] > 0)
                own->aged[own->n_aged++] = (cmx_aged){own->ages[g], bin, animals[bin]};
    }
}

static double quantile_of(const cmx_catches *c, double share)
{
    double count[CMX_MOST_BINS] = {0}, left = 0;
    int i = 0;

    for (const cmx_catch *own = c->of; own < c->of + c->n; own++) {
        left += share * own->animals;
        for (int b = 0; b < c->bins.n; b++)
            count[b] += own->count[b];
    }
    while (i + 1 < c->bins.n && (left -= count[i]) > 0)
        i++;
    return c->bins.middle[i];
}

bool cmx_catches_init(cmx_catches *catches, cmx_catch *of, size_t n, cmx_pool *pool)
{
    const cmx_catch *fullest = of;
    double largest = 0;
    bool is_cut_short = false;

    for (const cmx_catch *own = of; own < of + n; own++) {
        largest = cmx_max(largest, cmx_sample_span(own->sample).upper);
        is_cut_short |= isinf(own->sample->classes[own->sample->n_classes - 1].upper) ||
                        isfinite(cmx_gear_reach(&own->sample->gear).upper);
        fullest = cmx_sample_total(own->sample) > cmx_sample_total(fullest->sample) ? own : fullest;
    }
    *catches = (cmx_catches){.of = of, .n = n, .is_cut_short = is_cut_short};
    make_bins(&catches->bins, fullest->sample, is_cut_short ? 2 * largest : largest);
    for (cmx_catch *own = of; own < of + n; own++) {
        tally(&catches->bins, own);
        tally_aged(&catches->bins, own, pool);
        catches->has_ages |= own->n_aged > 0;
    }
    catches->small = quantile_of(catches, 0.05);
    catches->large = quantile_of(catches, 0.995);
    return !pool->failed;
}
