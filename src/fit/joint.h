/* Many samples fitted together. Common parameters set the means and SDs of all their cohorts, and
 * each sample has its own shares. The shares are solved for at every step, so the optimiser sees
 * only the common parameters, and time grows with the number of samples. */
#ifndef CMX_FIT_JOINT_H
#define CMX_FIT_JOINT_H

#include "fit/newton.h"
#include "fit/shares.h"

/* One sample's part. It has k slots, in each of which the map may put a cohort. */
typedef struct {
    const cmx_grid *grid;
    int k;
    bool used[CMX_MAX_COHORTS];
    double share[CMX_MAX_COHORTS]; /* of the animals caught */
    double loglik;
} cmx_part;

/* From the n common parameters to cohorts. With a cohort for each slot, n is at most
 * CMX_MAX_PARAMETERS - CMX_MAX_COHORTS. */
typedef struct {
    const cmx_family *family;
    int n;
    const double *lower, *upper;
    /* Writes the mean, SD and label. False if at this θ the sample cannot hold that cohort. */
    bool (*cohort)(const void *context, const double *theta, size_t sample, int slot,
                   cmx_cohort *cohort);
    /* Writes the derivatives of the mean and of the log SD. At most 11 of each are not zero. */
    void (*derivatives)(const void *context, const double *theta, size_t sample, int slot,
                        double *of_mean, double *of_log_sd);
    const void *context;
} cmx_joint_map;

typedef struct {
    cmx_joint_map map;
    cmx_part *parts;
    size_t n;
    cmx_share_problem *workspace; /* with room for the largest grid */
} cmx_joint;

/* The profile log-likelihood. It points to `joint`, and evaluating it changes the shares. */
cmx_objective cmx_joint_objective(cmx_joint *joint);

/* The cohorts that have a share in one sample, weighted as in the population; and their slots. */
cmx_mixture cmx_joint_mixture(const cmx_joint *joint, const double *theta, size_t sample,
                              int *slots);

#endif
