/* Maximises a smooth function within a box, by Newton steps damped as Marquardt (1963) does. */
#ifndef CMX_MODEL_NEWTON_H
#define CMX_MODEL_NEWTON_H

#include "model/chain.h"

typedef struct {
    int n;
    const double *lower, *upper; /* equal limits hold a parameter */
    /* The value at theta, with its derivatives; -INFINITY where theta is not allowed. */
    double (*evaluate)(void *context, const double *theta, cmx_derivatives *derivatives);
    void *context;
} cmx_objective;

typedef struct {
    int steps;        /* at most this many evaluations after the first */
    double tolerance; /* converged when no more than this is left to gain */
} cmx_effort;

typedef struct {
    double value;
    double damping; /* in and out; 1 is about an EM step, and 0 a Newton step */
    bool converged;
} cmx_ascent;

/* Moves theta uphill, and never down. Running out of steps is a result, not an error. */
cmx_ascent cmx_maximise(const cmx_objective *objective, double *theta, double damping,
                        cmx_effort effort);

/* Lists the parameters that are neither held nor pressed against a limit; returns how many. */
int cmx_free_parameters(const cmx_objective *objective, const double *theta,
                        const cmx_derivatives *derivatives, int *free);

/* The Cholesky factor of minus the Hessian in those n parameters, after damping. */
bool cmx_factor_information(const cmx_objective *objective, const cmx_derivatives *derivatives,
                            const int *free, int n, double damping, double *factor);

#endif
