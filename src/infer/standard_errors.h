/* Standard errors and intervals from the observed information. */
#ifndef CMX_INFER_STANDARD_ERRORS_H
#define CMX_INFER_STANDARD_ERRORS_H

#include "infer/targets.h"
#include "model/grid.h"
#include "model/newton.h"

/* Writes n quantities that depend on theta. */
typedef struct {
    int n;
    void (*evaluate)(const void *context, const double *theta, double *values);
    const void *context;
} cmx_derived;

/* Writes the standard error of each derived quantity at the objective's maximum, by the delta
 * method. Parameters at a limit count as held. False if the information is singular. */
bool cmx_delta_errors(const cmx_objective *objective, const double *theta,
                      const cmx_derived *derived, double *errors);

/* Fills in the estimates for a fit, with variances multiplied by `dispersion`. An SD at its limit
 * gets none. False, with bare estimates, if the information is singular. */
bool cmx_wald_estimates(const cmx_grid *grid, const cmx_model *model, const cmx_mixture *mixture,
                        const cmx_targets *targets, double dispersion, double level,
                        cmx_estimate *estimates);

/* The scale on which target t has its interval. */
cmx_scale cmx_target_scale(const cmx_targets *targets, const cmx_model *model, int t);

/* Writes the fit moved by `step` standard errors in each of some independent directions, and
 * returns how many there are; -1 if the information is singular. */
int cmx_error_mixtures(const cmx_grid *grid, const cmx_model *model, const cmx_mixture *mixture,
                       double step, cmx_mixture moved[CMX_MAX_PARAMETERS]);

#endif
