/* Warnings about a finished analysis. Each says what is in doubt, and what to try. */
#ifndef CMX_ANALYSIS_ADVICE_H
#define CMX_ANALYSIS_ADVICE_H

#include "analysis/analysis.h"

/* About the strays alone. */
void cmx_advise_on_strays(const cmx_analysis *analysis, cmx_log *log);

/* About those, the choice, the cohorts and the intervals. */
void cmx_advise(const cmx_analysis *analysis, cmx_log *log);

/* The options that ask for a candidate: "-k 3 --family gamma --spread cv". */
const char *cmx_candidate_options(cmx_pool *pool, const cmx_candidate *candidate);

/* About one of the samples that share their cohorts. */
void cmx_advise_on_part(const cmx_analysis *analysis, cmx_log *log);

#endif
