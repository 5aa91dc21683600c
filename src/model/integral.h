/* One component over one class of any width, however far out in its tail. */
#ifndef CMX_MODEL_INTEGRAL_H
#define CMX_MODEL_INTEGRAL_H

#include "model/family.h"

/* What is integrated against the density. A and B are the family's scores. A family that gives its
 * second derivatives point by point has them added to the three products. */
enum { CMX_ONE, CMX_A, CMX_B, CMX_AA, CMX_AB, CMX_BB, CMX_N_MOMENTS };

/* log(P / width) for a class; log P when it is open, and the log density when it has no width.
 * `moments`, if given, receives the averages within the class. */
double cmx_class_log_density(const cmx_component *component, double lower, double upper,
                             double moments[CMX_N_MOMENTS]);

/* What that density is multiplied by to give P: the width, or 1 for open and exact classes. */
double cmx_class_measure(double lower, double upper);

/* P itself, for a class that has some width. */
double cmx_class_probability(const cmx_component *component, double lower, double upper,
                             double moments[CMX_N_MOMENTS]);

#endif
