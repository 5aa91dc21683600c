/* The analysis of a sample with several traits. */
#ifndef CMX_ANALYSIS_SEVERAL_H
#define CMX_ANALYSIS_SEVERAL_H

#include "analysis/analysis.h"

/* False once the analysis has given up. */
bool cmx_analyse_traits(cmx_analysis *analysis);

#endif
