/* Samples of several traits that share their groups, each with shares of its own. */
#ifndef CMX_TRAITS_TOGETHER_H
#define CMX_TRAITS_TOGETHER_H

#include "infer/comparison.h"
#include "traits/resample.h"

typedef struct {
    double animals; /* 0 if the sample has none in the cloud */
    double share[CMX_MAX_COHORTS], variance[CMX_MAX_COHORTS]; /* given the groups */
    double fitted[CMX_MAX_COHORTS];                           /* see cmx_shares_of_others */
} cmx_group_shares;

/* Moves `groups`, which were fitted to the pooled cloud, to the joint maximum, and fills in the
 * shares of each of the n parts that the cloud's `animals` name. False when memory runs out. */
bool cmx_fit_groups_together(const cmx_cloud *cloud, const cmx_animals *animals, cmx_spread spread,
                             size_t n, cmx_groups *groups, cmx_group_shares *shares,
                             cmx_comparison *comparison);

/* The variances of the shares among a cloud's animals, given these groups. */
void cmx_share_variances(const cmx_cloud *cloud, const cmx_groups *groups, double *variances);

#endif
