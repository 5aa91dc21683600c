/* Dated samples from one place, and what was found by following their cohorts. */
#ifndef CMX_ANALYSIS_SERIES_H
#define CMX_ANALYSIS_SERIES_H

#include "analysis/analysis.h"
#include "track/curve.h"

typedef enum { CMX_NO_CURVE, CMX_PLAIN_CURVE, CMX_SEASONAL_CURVE, CMX_N_GROWTHS } cmx_growth;

extern const char *const cmx_growth_names[CMX_N_GROWTHS];

/* Times are fractions of a year from 1 January. The last two are for a seasonal curve. */
enum {
    CMX_LINF,
    CMX_K,
    CMX_PHI_PRIME,
    CMX_T0,
    CMX_RECRUITMENT,
    CMX_AMPLITUDE,
    CMX_PHASE,
    CMX_N_GROWTH_VALUES
};

extern const char *const cmx_growth_value_names[CMX_N_GROWTH_VALUES];

typedef struct {
    const char *name;
    cmx_analysis *analyses; /* by date */
    size_t n;
    cmx_growth growth;
    bool followed; /* otherwise its samples say why not */
    int n_tracks;
    cmx_notes warnings;
    cmx_pool pool;

    /* With a curve. Track t is the year class `first_year` + t. */
    cmx_curve curve;
    const cmx_family *family;
    cmx_spread spread;
    int first_year, df;
    double recruit_size, loglik, bic, dispersion;
    bool converged;
    cmx_estimate values[CMX_N_GROWTH_VALUES];
} cmx_series;

/* Each takes a workspace for every analysis. The first expects the samples to be prepared. */
void cmx_follow_on_curve(cmx_series *series, cmx_workspace *workspaces);
void cmx_follow_without_curve(cmx_series *series, cmx_workspace *workspaces);

#endif
