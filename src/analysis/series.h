/* Dated samples from one place, and what was found by following their cohorts. */
#ifndef CMX_ANALYSIS_SERIES_H
#define CMX_ANALYSIS_SERIES_H

#include "analysis/analysis.h"

extern const char *const cmx_growth_names[CMX_N_GROWTHS];

/* Times are fractions of a year from 1 January. The amplitude and the phase need a seasonal curve,
 * and the last two a natural mortality. */
enum {
    CMX_LINF,
    CMX_K,
    CMX_PHI_PRIME,
    CMX_T0,
    CMX_RECRUITMENT,
    CMX_AMPLITUDE,
    CMX_PHASE,
    CMX_Z,
    CMX_L50,
    CMX_L95,
    CMX_F,
    CMX_EXPLOITATION,
    CMX_N_GROWTH_VALUES
};

extern const char *const cmx_growth_value_names[CMX_N_GROWTH_VALUES];

typedef struct {
    const char *name;
    cmx_analysis *analyses; /* by date */
    size_t n;
    cmx_growth growth; /* as asked, and then as chosen */
    cmx_progress progress;
    bool followed; /* otherwise its samples say why not */
    int n_tracks;
    cmx_notes warnings;
    cmx_pool pool;

    /* With a curve. Track t is the year class `first_year` + t. */
    cmx_curve curve;
    const cmx_family *family;

    int first_year;
    double recruit_size, loglik, dispersion, departure[CMX_N_DEPARTURES];
    bool converged, has_ages;
    cmx_estimate values[CMX_N_GROWTH_VALUES];
} cmx_series;

/* Whether a series with a curve has this one of its values. */
bool cmx_has_growth_value(const cmx_series *series, int value);

/* Each takes a workspace for every analysis. The first expects the samples to be prepared. */
void cmx_follow_on_curve(cmx_series *series, cmx_workspace *workspaces);
void cmx_follow_without_curve(cmx_series *series, cmx_workspace *workspaces);

#endif
