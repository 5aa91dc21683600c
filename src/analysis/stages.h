/* The order of the stages. Each sees only the results that it is handed, and returns false once it
 * has given up in the log. */
#ifndef CMX_ANALYSIS_STAGES_H
#define CMX_ANALYSIS_STAGES_H

#include "analysis/analysis.h"

/* Runs every stage for a sample by itself. Free the log's pool afterwards. */
void cmx_analyse(cmx_analysis *analysis);

/* The stages from the prepared sample of one trait to its ranked candidates. */
bool cmx_analyse_candidates(cmx_analysis *analysis, cmx_workspace *workspace);

/* The stages from the workspace's best candidate to the findings. */
bool cmx_analyse_choice(cmx_analysis *analysis, const cmx_workspace *workspace);

/* The stages from a sample of several traits to its chosen groups. Free the clouds' pool. */
bool cmx_analyse_groups(cmx_analysis *analysis, cmx_clouds *clouds);

#endif
