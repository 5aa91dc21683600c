/* Fisher's linear discriminant for fitted groups, from their means and their pooled covariance. It
 * is the fit's own rule where they share one covariance, and otherwise its linear likeness. It
 * takes the traits on the groups' own scale, so their logs if the family is positive. */
#ifndef CMX_TRAITS_DISCRIMINANT_H
#define CMX_TRAITS_DISCRIMINANT_H

#include "traits/groups.h"

typedef struct {
    double constant, slopes[CMX_MAX_TRAITS];
} cmx_linear;

typedef struct {
    cmx_linear scores[CMX_MAX_COHORTS]; /* an animal goes to the group with the highest */
    int n_axes;
    cmx_linear axes[CMX_MAX_TRAITS];  /* canonical: each has an SD of 1 within a group */
    double explained[CMX_MAX_TRAITS]; /* each one's share of the variance between groups */
} cmx_discriminant;

/* For two groups or more. */
void cmx_discriminate(const cmx_groups *groups, cmx_discriminant *discriminant);

double cmx_linear_at(const cmx_linear *function, const cmx_groups *groups, const double *traits);

#endif
