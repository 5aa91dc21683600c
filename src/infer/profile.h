/* The log-likelihood over two of a fit's values, and the optimiser's way across it. */
#ifndef CMX_INFER_PROFILE_H
#define CMX_INFER_PROFILE_H

#include "infer/refit.h"

enum { CMX_LONGEST_PATH = 40 };

/* Whether the model has both values, and lets them vary apart from each other. */
bool cmx_can_profile(const cmx_model *model, const cmx_value_name names[2]);

/* The highest log-likelihood with the two at these values, and the other free means at the fit's.
 * Holding those keeps each cohort in its role. -INFINITY where the model forbids the values. */
double cmx_profile(cmx_fitted fitted, const cmx_value_name names[2], const double values[2]);

/* Climbs from the fit moved to path[0], writing the two values after each step. Returns how many
 * points the path has. */
int cmx_climb_path(cmx_fitted fitted, const cmx_value_name names[2],
                   double path[CMX_LONGEST_PATH][2]);

#endif
