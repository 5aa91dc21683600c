/* What follows from the chosen fit of one trait. Each returns false once the analysis has given up.
 */
#ifndef CMX_ANALYSIS_CONCLUDE_H
#define CMX_ANALYSIS_CONCLUDE_H

#include "analysis/analysis.h"

/* The shares caught, the cut-offs and how well they assign; and the estimates, as yet bare. */
void cmx_describe_mixture(cmx_analysis *analysis);

/* That, with errors, and whatever the settings ask for: the bootstrap, the sampler. */
bool cmx_conclude(cmx_analysis *analysis, const cmx_problem *problem);

cmx_bootstrap_options cmx_bootstrap_options_for(const cmx_analysis *analysis);

#endif
