#include "model/gear.h"

cmx_gear cmx_gear_within(cmx_interval range)
{
    return (cmx_gear){range};
}

bool cmx_gear_selects(const cmx_gear *gear)
{
    return isfinite(gear->range.lower) || isfinite(gear->range.upper);
}

cmx_interval cmx_gear_reach(const cmx_gear *gear)
{
    return gear->range;
}

double cmx_gear_catches(const cmx_gear *gear, const cmx_component *cohort,
                        double moments[CMX_N_MOMENTS])
{
    if (!cmx_gear_selects(gear))
        return 1;
    return cmx_class_probability(cohort, gear->range.lower, gear->range.upper, moments);
}

double cmx_gear_catches_within(const cmx_gear *gear, const cmx_component *cohort,
                               cmx_interval sizes)
{
    cmx_gear narrowed = {
        {cmx_max(sizes.lower, gear->range.lower), cmx_min(sizes.upper, gear->range.upper)}};

    if (!(narrowed.range.lower < narrowed.range.upper))
        return 0;
    return cmx_gear_catches(&narrowed, cohort, NULL);
}
