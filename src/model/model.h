/* What is assumed about the cohorts before fitting. */
#ifndef CMX_MODEL_MODEL_H
#define CMX_MODEL_MODEL_H

#include "model/mixture.h"
#include "model/sample.h"

typedef enum { CMX_EQUAL, CMX_PROPORTIONAL, CMX_CV, CMX_UNEQUAL, CMX_N_SPREADS } cmx_spread;
typedef enum { CMX_FREE, CMX_EVEN, CMX_GROWTH, CMX_GEOMETRIC, CMX_N_SPACINGS } cmx_spacing;

extern const char *const cmx_spread_names[CMX_N_SPREADS];
extern const char *const cmx_spacing_names[CMX_N_SPACINGS];

/* Each cohort is described by three quantities. */
typedef enum { CMX_WEIGHTS, CMX_MEANS, CMX_SDS, CMX_N_QUANTITIES } cmx_quantity;

extern const char *const cmx_quantity_names[CMX_N_QUANTITIES];

/* One value of one cohort, such as mean2. */
typedef struct {
    cmx_quantity quantity;
    int cohort;
} cmx_value_name;

/* Values that the user holds, by cohort number. Zeroed, it holds none. */
typedef struct {
    bool held[CMX_N_QUANTITIES][CMX_MAX_COHORTS];
    double value[CMX_N_QUANTITIES][CMX_MAX_COHORTS];
} cmx_fixed;

/* The region searched. Without the SD limits the likelihood may have no maximum. */
typedef struct {
    cmx_interval mean, sd;
    double sd_ratio; /* of the widest cohort to the narrowest, when spreads are unequal */
} cmx_limits;

typedef struct cmx_prior cmx_prior; /* see objective.h */

typedef struct {
    const cmx_family *family;
    cmx_spread spread;
    cmx_spacing spacing;
    int k;
    const cmx_fixed *fixed; /* or NULL */
    cmx_limits limits;
    const cmx_prior *prior; /* or NULL */
    bool labels_may_cross;  /* once fitted, labels and not order tell known groups apart */
    const cmx_ages *ages;   /* of the known groups; or NULL */
} cmx_model;

/* For a tied spread, the SD is proportional to this power of the mean. */
double cmx_spread_power(cmx_spread spread);

/* Limits that suit a sample of sizes recorded in steps of `step`. */
cmx_limits cmx_limits_for(const cmx_sample *sample, double step);

bool cmx_model_needs_positive_means(const cmx_model *model);
bool cmx_model_holds(const cmx_model *model, cmx_quantity quantity, int j);
int cmx_fixed_count(const cmx_fixed *fixed, cmx_quantity quantity);

/* The highest cohort number that holds a value, or 0. */
int cmx_fixed_reach(const cmx_fixed *fixed);

/* The cohorts whose means a rule would set: all but a plus group. */
int cmx_model_spaced_cohorts(const cmx_model *model);

/* Whether the means are set by a rule; two means always fit any. */
bool cmx_model_is_spaced(const cmx_model *model);

/* Whether cohort numbers have a meaning, so that the means must keep their order. */
bool cmx_model_is_ordered(const cmx_model *model);

/* The number of free parameters; negative if the model cannot hold the fixed values. */
int cmx_model_df(const cmx_model *model);

static inline double cmx_cohort_value(const cmx_cohort *cohort, cmx_quantity quantity)
{
    const double values[CMX_N_QUANTITIES] = {cohort->weight, cohort->mean, cohort->sd};

    return values[quantity];
}

#endif
