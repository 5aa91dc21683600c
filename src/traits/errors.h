/* Standard errors of the groups' values without resampling: the infinitesimal jackknife (Jaeckel
 * 1972) of EM's fixed point. */
#ifndef CMX_TRAITS_ERRORS_H
#define CMX_TRAITS_ERRORS_H

#include "traits/resample.h"

/* Gives the estimates of cmx_group_values their errors and limits, unless the fit does not pin
 * them down. False when memory runs out. */
bool cmx_group_errors(cmx_fitted_groups fitted, double level, cmx_estimate *estimates);

#endif
