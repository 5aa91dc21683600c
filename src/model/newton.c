#include "model/newton.h"

#include "base/matrix.h"
#include "base/vector.h"

#include <math.h>
#include <string.h>

/* Some damping always remains, for redundant parameters and for cohorts that coincide. */
static const double least_damping = 1e-8, most_damping = 1e9;
/* With more damping than this, a small step does not show that the top is near. */
static const double trusted_damping = 1e-3;

int cmx_free_parameters(const cmx_objective *objective, const double *theta,
                        const cmx_derivatives *derivatives, int *free)
{
    int n = 0;

    for (int p = 0; p < objective->n; p++) {
        bool at_lower = theta[p] <= objective->lower[p], at_upper = theta[p] >= objective->upper[p];

        if (derivatives->stiffness[p] > 0 && !(derivatives->gradient[p] > 0 ? at_upper : at_lower))
            free[n++] = p;
    }
    return n;
}

bool cmx_factor_information(const cmx_objective *objective, const cmx_derivatives *derivatives,
                            const int *free, int n, double damping, double *factor)
{
    for (int i = 0; i < n; i++) {
        const double *row = derivatives->hessian + free[i] * objective->n;

        for (int j = 0; j <= i; j++)
            factor[i * n + j] = -row[free[j]];
        factor[i * n + i] += damping * derivatives->stiffness[free[i]];
    }
    return cmx_cholesky(factor, n);
}

/* Drops the parameters at a limit that `step` would cross; true if there were any. */
static bool drop_blocked(const cmx_objective *objective, const double *theta, const double *step,
                         int *free, int *n)
{
    int kept = 0, before = *n;

    for (int i = 0; i < before; i++) {
        int p = free[i];

        if (step[i] > 0 ? theta[p] < objective->upper[p] : theta[p] > objective->lower[p])
            free[kept++] = p;
    }
    *n = kept;
    return kept < before;
}

/* Writes the damped step's end to `trial` and returns the gain expected there. The damping rises
 * until the step leads uphill. */
static double propose(const cmx_objective *objective, const double *theta,
                      const cmx_derivatives *derivatives, double *damping, double *trial)
{
    int free[CMX_MAX_PARAMETERS], n = cmx_free_parameters(objective, theta, derivatives, free);
    double factor[CMX_MAX_PARAMETERS * CMX_MAX_PARAMETERS], step[CMX_MAX_PARAMETERS], gain = 0;

    do {
        while (!cmx_factor_information(objective, derivatives, free, n, *damping, factor)) {
            *damping = cmx_max(*damping * 3, 1e-4);
            if (*damping > most_damping)
                return NAN;
        }
        for (int i = 0; i < n; i++)
            step[i] = derivatives->gradient[free[i]];
        cmx_solve(factor, n, step);
    } while (drop_blocked(objective, theta, step, free, &n));

    memcpy(trial, theta, (size_t)objective->n * sizeof *trial);
    for (int i = 0; i < n; i++) {
        int p = free[i];

        trial[p] = cmx_clamp(theta[p] + step[i], objective->lower[p], objective->upper[p]);
        gain += step[i] *
                (derivatives->gradient[p] + *damping * derivatives->stiffness[p] * step[i]) / 2;
    }
    return gain;
}

/* The nearer a step came to the gain expected of it, the further the next one may trust. */
static double damping_factor(double achieved)
{
    if (achieved > 0.75)
        return 0.2;
    if (achieved > 0.25)
        return 0.7;
    return 2;
}

cmx_ascent cmx_maximise(const cmx_objective *objective, double *theta, double damping,
                        cmx_effort effort)
{
    cmx_derivatives both[2], *here = &both[0], *there = &both[1];
    cmx_ascent ascent = {.value = objective->evaluate(objective->context, theta, here),
                         .damping = cmx_clamp(damping, least_damping, 1)};
    if (!isfinite(ascent.value))
        return ascent;

    /* Smaller gains are lost in the rounding of the sum. */
    double noise = 1e-12 * fabs(ascent.value), trial[CMX_MAX_PARAMETERS];
    for (int step = 0;; step++) {
        double expected = propose(objective, theta, here, &ascent.damping, trial);

        ascent.converged =
            expected * cmx_max(ascent.damping / trusted_damping, 1) <= effort.tolerance + noise;
        if (ascent.converged || isnan(expected) || step == effort.steps)
            return ascent;

        double value = objective->evaluate(objective->context, trial, there);
        if (!(value > ascent.value)) {
            /* No gain is left that the sum could show. */
            ascent.converged = expected < cmx_max(1e-7, noise) && ascent.damping <= 1;
            if (ascent.converged)
                return ascent;
            ascent.damping = cmx_max(ascent.damping * 5, 1e-4);
            continue;
        }

        double achieved = (value - ascent.value) / expected;
        ascent.damping = cmx_max(ascent.damping * damping_factor(achieved), least_damping);
        ascent.value = value;
        memcpy(theta, trial, (size_t)objective->n * sizeof *theta);
        cmx_derivatives *spare = here;
        here = there;
        there = spare;
    }
}
