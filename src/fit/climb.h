/* From one start to the nearest maximum: EM, which is safe from anywhere, then Newton steps. */
#ifndef CMX_FIT_CLIMB_H
#define CMX_FIT_CLIMB_H

#include "model/newton.h"
#include "model/objective.h"

typedef struct {
    cmx_mixture mixture; /* sorted */
    cmx_height height;   /* its loglik is -INFINITY if there is no fit */
    double damping;      /* where the Newton steps left off */
    bool converged;
} cmx_fit;

/* A model's height as a function of θ. The objective points into this struct. */
typedef struct {
    const cmx_grid *grid;
    cmx_map map;
    double theta[CMX_MAX_PARAMETERS];
    cmx_objective objective;
} cmx_surface;

void cmx_surface_init(cmx_surface *surface, const cmx_grid *grid, const cmx_model *model,
                      const cmx_mixture *at);

/* The same, for a map that is already set up. */
void cmx_surface_of_map(cmx_surface *surface, const cmx_grid *grid, const cmx_map *map,
                        const double *theta);

/* Moves `start` into the model and takes up to `steps` EM steps, while the height rises. */
cmx_fit cmx_em(const cmx_grid *grid, const cmx_model *model, const cmx_mixture *start, int steps);

void cmx_newton(const cmx_grid *grid, const cmx_model *model, cmx_fit *fit, cmx_effort effort);

/* Newton steps, with a return to EM whenever they fail to converge. */
void cmx_finish(const cmx_grid *grid, const cmx_model *model, cmx_fit *fit, double tolerance);

#endif
