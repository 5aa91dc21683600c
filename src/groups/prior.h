/* What is known of ages, sexes, species and instars before any are measured, free of units.
 *
 * With r the log of the ratio of a mean to the one before, the prior is a chain of normal
 * regressions: of log r on the last log r, of the first log CV on the first log r, of each later
 * log CV on the last and on r, and of the log of each ratio of shares on the last. The first mean
 * is flat in its log. The numbers are for lengths. The sizes may also be masses, which go as the
 * cube of a length.
 */
#ifndef CMX_GROUPS_PRIOR_H
#define CMX_GROUPS_PRIOR_H

#include "model/objective.h"

typedef enum { CMX_AGES, CMX_SEXES, CMX_SPECIES, CMX_INSTARS, CMX_N_GROUP_KINDS } cmx_group_kind;

extern const char *const cmx_group_kind_names[CMX_N_GROUP_KINDS];

/* A value is normal about intercept + slope x. */
typedef struct {
    double intercept, slope, sd;
} cmx_regression;

typedef struct {
    cmx_regression first_gap, next_gap; /* log r */
    cmx_regression first_cv, next_cv;   /* log CV */
    double cv_persistence; /* of the last log CV in the next; below 1 it returns to the usual */
    cmx_regression first_share, next_share; /* log ratios */
} cmx_group_shape;

/* Written by scripts/priors.py. */
extern const cmx_group_shape cmx_group_shapes[CMX_N_GROUP_KINDS];

/* What is assumed, and not estimated. */
typedef struct {
    int most;          /* groups that are tried, unless the user gives a number */
    double count_odds; /* for each further group */
    double background; /* the share of animals that belong to no group */
} cmx_group_habit;

extern const cmx_group_habit cmx_group_habits[CMX_N_GROUP_KINDS];

#define CMX_CHANCE_OF_MASSES 0.1

/* The prior of a model with unequal SDs, and free or geometric means. The first is its density in
 * θ. The second is its density in the logs above, where it is symmetric: the one to maximise. */
cmx_prior cmx_group_prior(cmx_group_kind kind);
cmx_prior cmx_group_prior_in_logs(cmx_group_kind kind);

#endif
