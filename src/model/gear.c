#include "model/gear.h"

#include "base/vector.h"

/* A net is integrated as a staircase in its log odds. The stairs do not move with the cohort, so
 * the moments are the exact derivatives of the sum. */
static const double stair = 0.25, furthest_sds = 8;
enum { LOWEST_STAIR = -60, HIGHEST_STAIR = 32 };

cmx_gear cmx_gear_within(cmx_interval range)
{
    return (cmx_gear){range, {0, 0}};
}

bool cmx_gear_selects(const cmx_gear *gear)
{
    return isfinite(gear->range.lower) || isfinite(gear->range.upper) || cmx_has_net(gear);
}

cmx_interval cmx_gear_reach(const cmx_gear *gear)
{
    return gear->range;
}

double cmx_net_keeps(cmx_net net, double size)
{
    return net.l95 > net.l50 ? 1 / (1 + exp(cmx_min(cmx_net_steepness(net) * (net.l50 - size),
                                                    -LOWEST_STAIR * stair)))
                             : 1;
}

double cmx_net_keeps_class(cmx_net net, double lower, double upper)
{
    return cmx_net_keeps(net, isinf(lower) ? upper : isinf(upper) ? lower : (lower + upper) / 2);
}

static double net_catches(const cmx_gear *gear, const cmx_component *cohort,
                          double moments[CMX_N_MOMENTS])
{
    cmx_interval near = cohort->family->neighbourhood(cohort, furthest_sds);
    double tread = stair / cmx_net_steepness(gear->net), sums[CMX_N_MOMENTS] = {0};

    for (int i = LOWEST_STAIR - 1; i <= HIGHEST_STAIR; i++) {
        double lower = i < LOWEST_STAIR ? -INFINITY : gear->net.l50 + i * tread;
        double upper = i == HIGHEST_STAIR ? INFINITY : gear->net.l50 + (i + 1) * tread;
        double from = cmx_max(lower, gear->range.lower), to = cmx_min(upper, gear->range.upper),
               own[CMX_N_MOMENTS];
        if (!(from < to && to > near.lower && from < near.upper))
            continue;

        double caught = cmx_class_probability(cohort, from, to, own) *
                        cmx_net_keeps_class(gear->net, lower, upper);
        for (int m = 0; m < CMX_N_MOMENTS; m++)
            sums[m] += caught > 0 ? caught * own[m] : 0;
    }
    for (int m = 0; moments && m < CMX_N_MOMENTS; m++)
        moments[m] = sums[CMX_ONE] > 0 ? sums[m] / sums[CMX_ONE] : 0;
    return sums[CMX_ONE];
}

double cmx_gear_catches(const cmx_gear *gear, const cmx_component *cohort,
                        double moments[CMX_N_MOMENTS])
{
    if (cmx_has_net(gear))
        return net_catches(gear, cohort, moments);
    if (!cmx_gear_selects(gear))
        return 1;
    return cmx_class_probability(cohort, gear->range.lower, gear->range.upper, moments);
}

double cmx_gear_catches_within(const cmx_gear *gear, const cmx_component *cohort,
                               cmx_interval sizes)
{
    cmx_gear narrowed = {
        {cmx_max(sizes.lower, gear->range.lower), cmx_min(sizes.upper, gear->range.upper)},
        gear->net};

    if (!(narrowed.range.lower < narrowed.range.upper))
        return 0;
    return cmx_gear_catches(&narrowed, cohort, NULL);
}
