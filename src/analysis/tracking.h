/* `cohortmix track`: follows the cohorts of each series of dated samples. */
#ifndef CMX_ANALYSIS_TRACKING_H
#define CMX_ANALYSIS_TRACKING_H

#include "analysis/series.h"
#include "analysis/study.h"

typedef struct {
    cmx_series *series;
    size_t n;
} cmx_tracking;

/* Fills in the study's analyses, whose entries all have dates. False when memory runs out.
 * Free the tracking either way, and before the study. */
bool cmx_track(cmx_study *study, cmx_tracking *tracking);
void cmx_tracking_free(cmx_tracking *tracking);

/* The last earlier sample of the series that has cohort j of `analysis`, whose place there goes
 * to `place`; NULL if there is none. */
const cmx_analysis *cmx_last_seen(const cmx_series *series, const cmx_analysis *analysis, int j,
                                  int *place);

#endif
