/* Cohorts as the user sees them: a weight, a mean and an SD each. */
#ifndef CMX_MODEL_MIXTURE_H
#define CMX_MODEL_MIXTURE_H

#include "model/family.h"

enum { CMX_MAX_COHORTS = 20 };

typedef struct {
    double weight, mean, sd;
    int label; /* 1 + the group of known animals that belongs to it, or 0 */
} cmx_cohort;

typedef struct {
    const cmx_family *family;
    int k;
    cmx_cohort cohorts[CMX_MAX_COHORTS];
} cmx_mixture;

/* A mixture made ready to evaluate. */
typedef struct {
    int k;
    cmx_component components[CMX_MAX_COHORTS];
    double weight[CMX_MAX_COHORTS];
    int label[CMX_MAX_COHORTS];
} cmx_density;

/* False if some cohort is not a member of the family. */
bool cmx_density_init(cmx_density *density, const cmx_mixture *mixture);

/* The mixture's log density over a class, as cmx_class_log_density defines it. `membership`
 * receives each cohort's probability for an animal in the class. */
double cmx_density_at(const cmx_density *density, double lower, double upper, double *membership);

/* The probability that an animal of cohort j lies between two sizes. */
double cmx_density_share(const cmx_density *density, int j, double lower, double upper);

/* Orders the cohorts by rising mean. */
void cmx_mixture_sort(cmx_mixture *mixture);

/* The gap from cohort j to the next, over their average SD. */
double cmx_separation(const cmx_mixture *mixture, int j);

#endif
