/* Rule: sizes that begin or end abruptly were measured only from, or up to, a threshold. Untold, a
 * mixture would spend cohorts on copying the edge. */
#ifndef CMX_ANALYSIS_THRESHOLD_H
#define CMX_ANALYSIS_THRESHOLD_H

#include "analysis/prepare.h"

/* Where an end does not thin out, and fewer parameters explain the sizes with the sample cut off
 * there, gives the sample that gear, with a warning. */
bool cmx_allow_for_thresholds(const cmx_settings *settings, cmx_log *log, cmx_prepared *prepared);

#endif
