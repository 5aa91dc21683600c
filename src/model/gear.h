/* The observation model: how likely an animal of each size is to be caught. Fitting, inference and
 * figures ask it their questions, and none looks inside. Its one kind is a step: every size within
 * a range is caught, and no other. */
#ifndef CMX_MODEL_GEAR_H
#define CMX_MODEL_GEAR_H

#include "model/integral.h"

#include <math.h>

typedef struct {
    cmx_interval range;
} cmx_gear;

/* Catches every size. */
#define CMX_PERFECT_GEAR ((cmx_gear){{-INFINITY, INFINITY}})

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
