/* A mixture of multivariate normal groups, of traits or of their logs. */
#ifndef CMX_TRAITS_GROUPS_H
#define CMX_TRAITS_GROUPS_H

#include "model/animals.h"
#include "model/mixture.h"

typedef struct {
    double weight, mean[CMX_MAX_TRAITS];
    double covariance[CMX_MAX_TRAITS * CMX_MAX_TRAITS]; /* d by d */
    int label;                                          /* as for a cohort */
} cmx_group;

typedef struct {
    const cmx_family *family; /* if it is positive, means and covariances are of the logs */
    int k, d;
    cmx_group groups[CMX_MAX_COHORTS];
} cmx_groups;

/* A group's mean and covariance in the user's units, and back. */
cmx_group cmx_group_in_units(const cmx_groups *mixture, int j);
cmx_group cmx_group_from_units(const cmx_family *family, int d, const cmx_group *group);

/* Each group's probability for an animal, from the traits that it has (the others are NaN).
 * False if there are none that the family allows. */
bool cmx_group_membership(const cmx_groups *mixture, const double *traits, double *membership);

/* The same for values on the scale of the groups' own means. */
bool cmx_membership_on_own_scale(const cmx_groups *mixture, const double *x, double *membership);

/* The share of group j that lies further from its mean than this animal does. */
double cmx_group_typicality(const cmx_groups *mixture, int j, const double *traits);

/* The Mahalanobis distance between two groups, by their average covariance. */
double cmx_group_separation(const cmx_groups *mixture, int a, int b);

/* Orders the groups by the first trait's mean. */
void cmx_groups_sort(cmx_groups *mixture);

#endif
