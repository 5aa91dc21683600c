/* The observation model: how likely an animal of each size is to be caught. Fitting, inference and
 * figures ask it their questions, and none looks inside. It has a range, outside which nothing
 * is caught, and may have a net that keeps more animals as they grow. */
#ifndef CMX_MODEL_GEAR_H
#define CMX_MODEL_GEAR_H

#include "model/integral.h"

#include <math.h>

/* A logistic curve, by the sizes at which it keeps half and 95%. All zero is no net. */
typedef struct {
    double l50, l95;
} cmx_net;

typedef struct {
    cmx_interval range;
    cmx_net net;
} cmx_gear;

static inline bool cmx_has_net(const cmx_gear *gear)
{
    return gear->net.l95 > gear->net.l50;
}

/* The rise in log odds for each unit of size. */
static inline double cmx_net_steepness(cmx_net net)
{
    return log(19) / (net.l95 - net.l50);
}

/* The chance that the net keeps an animal of this size. */
double cmx_net_keeps(cmx_net net, double size);

/* The same for a class, at its middle or its one finite limit. */
double cmx_net_keeps_class(cmx_net net, double lower, double upper);

/* Catches every size. */
#define CMX_PERFECT_GEAR ((cmx_gear){{-INFINITY, INFINITY}, {0, 0}})

cmx_gear cmx_gear_within(cmx_interval range);

/* Whether some sizes are likelier to be caught than others. */
bool cmx_gear_selects(const cmx_gear *gear);

/* Nothing outside these sizes is caught. */
cmx_interval cmx_gear_reach(const cmx_gear *gear);

/* The chance that an animal of the cohort is caught. `moments`, if given, receives the averages
 * among those that are, and then the gear must select. */
double cmx_gear_catches(const cmx_gear *gear, const cmx_component *cohort,
                        double moments[CMX_N_MOMENTS]);

/* The chance that it lies within `sizes`, and is caught. */
double cmx_gear_catches_within(const cmx_gear *gear, const cmx_component *cohort,
                               cmx_interval sizes);

#endif
