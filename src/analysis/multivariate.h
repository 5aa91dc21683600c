/* The analysis of a sample with several traits. */
#ifndef CMX_ANALYSIS_MULTIVARIATE_H
#define CMX_ANALYSIS_MULTIVARIATE_H

#include "analysis/analysis.h"

/* False once the analysis has given up. */
bool cmx_analyse_multivariate(cmx_analysis *analysis);

#endif
