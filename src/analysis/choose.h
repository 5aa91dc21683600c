/* Fits the candidates to a prepared sample of one trait, and chooses among them. */
#ifndef CMX_ANALYSIS_CHOOSE_H
#define CMX_ANALYSIS_CHOOSE_H

#include "analysis/analysis.h"

/* Work in progress, which is large and is not kept with the results. Free its pool afterwards. */
typedef struct {
    cmx_pool pool;
    cmx_problem problem;
    cmx_search search;
} cmx_workspace;

/* Lays out the analysis's sample on an empty workspace. False once the analysis has given up. */
bool cmx_set_up_workspace(cmx_analysis *analysis, cmx_workspace *workspace);

/* Searches, applying the rules on strays, heaping and overdispersion. False likewise. */
bool cmx_choose(cmx_analysis *analysis, cmx_workspace *workspace);

/* Repeats that search with further starts. False likewise. */
bool cmx_search_again(cmx_analysis *analysis, cmx_hints hints, cmx_workspace *workspace);

/* Makes the workspace's best candidate the analysis's result. False likewise. */
bool cmx_adopt_choice(cmx_analysis *analysis, cmx_workspace *workspace);

#endif
