/* Several samples that share their cohorts, each with shares of its own.
 *
 * A sample's log weights are the mixture's plus its tilts, which are normal with SD `tilt_sd`. So
 * a thin sample leans on the rest, and its shares cost less than free ones would. The tilts are
 * solved for at every step. The optimiser then sees one mixture, and time grows with the samples.
 */
#ifndef CMX_MODEL_JOINT_H
#define CMX_MODEL_JOINT_H

#include "model/likelihood.h"

/* As cmx_loglik_score, for a grid of one sample or several. For several it is the peak over the
 * tilts, with their prior. */
double cmx_joint_score(const cmx_grid *grid, const cmx_mixture *mixture, cmx_order order,
                       cmx_score *score);

/* The log-likelihood with the tilts integrated out, by Laplace's method. */
double cmx_joint_loglik(const cmx_grid *grid, const cmx_mixture *mixture);

/* One of the samples, at its best tilts. */
typedef struct {
    cmx_mixture mixture;
    double loglik; /* without their prior; -INFINITY for an impossible mixture */
    double tilts[CMX_MAX_COHORTS];
    double factor[CMX_MAX_COHORTS * CMX_MAX_COHORTS]; /* Cholesky's, of the information on them */
    cmx_score score;
} cmx_tilted;

void cmx_tilt(const cmx_grid *grid, size_t part, const cmx_mixture *mixture, cmx_tilted *tilted);

/* The tiles of one sample, as a grid. */
cmx_grid cmx_grid_part(const cmx_grid *grid, size_t part);

/* The mixture with the shares of all the grid's animals together. They are its own, unless there
 * are several samples, or known animals that were chosen by their group. */
cmx_mixture cmx_overall_mixture(const cmx_grid *grid, const cmx_mixture *mixture);

#endif
