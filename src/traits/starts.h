/* Starting groups, in whitened space. */
#ifndef CMX_TRAITS_STARTS_H
#define CMX_TRAITS_STARTS_H

#include "traits/cloud.h"

#include <gsl/gsl_rng.h>

/* Splits group j of `start` in two: along its longest axis, or with `rng` along a random one. */
void cmx_groups_start_split(cmx_groups *start, int j, const gsl_rng *rng);

/* k groups centred on random animals. */
void cmx_groups_start_random(const cmx_cloud *cloud, int k, const gsl_rng *rng, cmx_groups *start);

/* One labelled group for each group of known animals; with none, one group of all. */
void cmx_groups_start_first(const cmx_cloud *cloud, cmx_groups *start);

#endif
