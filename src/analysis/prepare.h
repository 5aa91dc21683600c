/* From a sample as it was read to the animals that will be fitted. Each step returns false once
 * the analysis has given up. */
#ifndef CMX_ANALYSIS_PREPARE_H
#define CMX_ANALYSIS_PREPARE_H

#include "analysis/analysis.h"
#include "rules/strays.h"

/* Applies the width, the range and the sample size, and sets strays apart. */
bool cmx_prepare(cmx_analysis *analysis);

/* Lists the classes outside `kept` as strays, and drops them. Returns whether there were any. */
bool cmx_set_strays_apart(cmx_analysis *analysis, cmx_kept kept);
void cmx_add_stray(cmx_analysis *analysis, cmx_stray stray);

/* Widens the classes, with a warning, if the sizes are heaped. */
void cmx_widen_heaped(cmx_analysis *analysis);

/* Sets the scale for counts that sum to `total`. */
bool cmx_set_scale(cmx_analysis *analysis, double total, bool whole);

/* Fills in the plan's defaults, for sizes that are all `positive` or not. */
bool cmx_complete_plan(cmx_analysis *analysis, bool positive, int n_groups);

#endif
