#include "bayes/ridge.h"

#include "fit/climb.h"

#include <math.h>
#include <string.h>

enum { MOST_STRIDES = 6 };

/* The stride, in standard errors at the mode; and the share of jumps that go to the ridge. */
static const double stride_in_errors = 1.5, ridge_share = 0.3;

/* Below this drop in log density a chain all but never goes. */
static const double deepest_drop = 12;

/* A point needs its own shape if the mode's makes it this much rarer than it is, in logs. */
static const double least_shortfall = 1.5;

static const cmx_effort effort = {15, 1e-2};

typedef struct {
    const cmx_posterior_density *target;
    cmx_surface surface;
    double mode[CMX_MAX_PARAMETERS], top;
    cmx_shape at_mode;
    cmx_ridge *ridge;
} tracer;

/* Neighbours on the ridge should just overlap, so each is narrowed along it to about a stride. */
static void add_shape(tracer *t, int p, double stride, double drop)
{
    const cmx_posterior_density *target = t->target;
    cmx_derivatives derivatives;

    cmx_height_derivatives(target->grid, &target->map, t->surface.theta, &derivatives);
    derivatives.hessian[p * target->map.n + p] -= 2 / cmx_square(stride);
    cmx_shape_from(&t->ridge->shapes[t->ridge->n], target, t->surface.theta, &derivatives);

    /* A deep point gets more than its due, since it is the one that would hold a chain. */
    t->ridge->share[t->ridge->n++] = exp(-drop / 2);
}

static void follow(tracer *t, int p, double stride)
{
    cmx_surface *s = &t->surface;

    s->map = t->target->map;
    memcpy(s->theta, t->mode, sizeof t->mode);
    for (int i = 0; i < MOST_STRIDES && t->ridge->n < CMX_MOST_RIDGE_SHAPES; i++) {
        s->theta[p] += stride;
        cmx_map_hold(&s->map, p, s->theta[p]);

        double drop = t->top - cmx_maximise(&s->objective, s->theta, 0.01, effort).value;
        if (!(drop < deepest_drop))
            return;
        if (cmx_remoteness(&t->at_mode, t->target, s->theta) / 2 > drop + least_shortfall)
            add_shape(t, p, stride, cmx_max(drop, 0));
    }
}

void cmx_trace_ridge(const cmx_posterior_density *target, const double *theta, cmx_ridge *ridge)
{
    tracer t = {target, .ridge = ridge};
    int n = target->n_free;
    double sum = 0;

    ridge->n = 0;
    cmx_surface_of_map(&t.surface, target->grid, &target->map, theta);
    t.top = cmx_maximise(&t.surface.objective, t.surface.theta, 0.01, effort).value;
    memcpy(t.mode, t.surface.theta, sizeof t.mode);
    cmx_shape_from_information(&t.at_mode, target, t.mode);
    for (int i = 0; i < n && target->free[i] < target->map.means_at; i++) {
        const double *row = t.at_mode.factor + i * n;
        double stride = stride_in_errors * sqrt(cmx_dot(row, row, i + 1));

        follow(&t, target->free[i], stride);
        follow(&t, target->free[i], -stride);
    }
    for (int i = 0; i < ridge->n; i++)
        sum += ridge->share[i];
    for (int i = 0; i < ridge->n; i++)
        ridge->share[i] *= ridge_share / sum;
}
