/* Fits the candidates to a prepared sample of one trait, and chooses among them. */
#ifndef CMX_ANALYSIS_CHOOSE_H
#define CMX_ANALYSIS_CHOOSE_H

#include "analysis/prepare.h"
#include "model/goodness.h"

/* Work in progress, which is large and is not kept with the results. Free its pool afterwards. */
typedef struct {
    cmx_pool pool;
    cmx_problem problem;
    cmx_search search;
    double dispersion;
} cmx_workspace;

typedef struct {
    cmx_selection selection;
    double dispersion;
    cmx_model model;
    cmx_mixture mixture;
    cmx_goodness goodness;
} cmx_choice;

/* Empties the workspace, and lays the sample out in it. */
bool cmx_set_up_workspace(const cmx_prepared *prepared, cmx_log *log, cmx_workspace *workspace);

/* That, and then searches. */
bool cmx_fit_candidates(const cmx_prepared *prepared, const cmx_plan *plan, cmx_hints hints,
                        cmx_log *log, cmx_workspace *workspace);

/* Sets the dispersion, which is estimated if it is given as 0 and is at least the design effect,
 * and ranks the candidates under it.
 */
bool cmx_allow_for_scatter(double dispersion, const cmx_prepared *prepared, const cmx_plan *plan,
                           cmx_log *log, cmx_workspace *workspace);

/* Keeps the workspace's best candidate, and tests its fit. */
bool cmx_take_choice(const cmx_prepared *prepared, const cmx_plan *plan,
                     const cmx_workspace *workspace, cmx_log *log, cmx_choice *choice);

#endif
