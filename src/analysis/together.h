/* --together: one set of cohorts for all the samples. The stages are run on their pool, and each
 * sample's analysis is then filled in from that one, with its own shares. */
#ifndef CMX_ANALYSIS_TOGETHER_H
#define CMX_ANALYSIS_TOGETHER_H

#include "analysis/study.h"

/* If the pool cannot be fitted, its log says why. False when there is no memory even for that. */
bool cmx_fit_together(cmx_study *study);

#endif
