/* Warnings about a finished analysis. Each says what is in doubt, and what to try. */
#ifndef CMX_ANALYSIS_ADVICE_H
#define CMX_ANALYSIS_ADVICE_H

#include "analysis/analysis.h"

/* About the strays alone. */
void cmx_advise_on_strays(cmx_analysis *analysis);

/* About those, the choice, the cohorts and the intervals. */
void cmx_advise(cmx_analysis *analysis);

/* The options that ask for a candidate: "-k 3 --family gamma --spread cv". */
const char *cmx_candidate_options(cmx_pool *pool, const cmx_candidate *candidate);

/* The separation index from cohort j to the next, for one trait or several. */
double cmx_separation_in(const cmx_analysis *analysis, int j);

#endif
