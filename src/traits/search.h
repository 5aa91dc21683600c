/* Fits every candidate model of several traits, from one group upward. */
#ifndef CMX_TRAITS_SEARCH_H
#define CMX_TRAITS_SEARCH_H

#include "fit/selection.h"
#include "traits/cloud.h"

/* `clouds` has one for each of the plan's families, holding `scale` animals per count. Models that
 * the sample is too small for are left out. Writes the chosen groups, if there are candidates.
 * False when memory runs out. */
bool cmx_search_groups(const cmx_cloud *clouds, double scale, const cmx_plan *plan, cmx_pool *pool,
                       cmx_selection *selection, cmx_groups *chosen);

/* Climbs from `groups` to the nearest maximum for this cloud. Each group keeps its place, since
 * groups may share their first trait's mean. `loglik` may be NULL. False if that fails. */
bool cmx_refit_groups(const cmx_cloud *cloud, cmx_spread spread, cmx_groups *groups,
                      double *loglik);

#endif
