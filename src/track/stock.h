/* Dated samples fitted together, as in MULTIFAN (Fournier and others 1990): the means follow one
 * curve and the SDs one rule, and each sample has its own shares. The shares are solved for at
 * every step, so the optimiser sees only the curve, and time grows with the number of dates. */
#ifndef CMX_TRACK_STOCK_H
#define CMX_TRACK_STOCK_H

#include "fit/newton.h"
#include "fit/problem.h"
#include "track/curve.h"

typedef struct {
    const cmx_problem *problem;
    double date;
    int youngest, k; /* year classes `youngest`, `youngest` - 1 and so on may be present */
    bool used[CMX_MAX_COHORTS];
    double share[CMX_MAX_COHORTS]; /* of the animals caught */
    double loglik;
    double trusted; /* the animals that it counts as when curves are compared */
} cmx_visit;

typedef struct {
    cmx_curve curve;
    const cmx_family *family;
    cmx_spread spread; /* unequal leaves the power of the mean free */
    double lower[CMX_CURVE_PARAMETERS], upper[CMX_CURVE_PARAMETERS];
    cmx_visit *visits;
    size_t n;
    bool fine; /* work on the real classes, and not the merged ones */
    double loglik;
    bool converged;
} cmx_stock;

/* Offers each sample the year classes, up to `oldest` years of age, that could be in it. */
void cmx_stock_populate(cmx_stock *stock, double oldest);

/* A quick score of the present curve. */
double cmx_stock_glance(cmx_stock *stock);

/* The profile log-likelihood as a function of the curve. Evaluating it changes the shares. */
cmx_objective cmx_stock_objective(cmx_stock *stock);

void cmx_stock_fit(cmx_stock *stock, cmx_effort effort);

/* Drops the cohorts that are empty or, if `strictly`, that BIC would not keep. Updates loglik. */
void cmx_stock_prune(cmx_stock *stock, bool strictly);

/* The cohorts present in one sample, smallest first. `years` receives their year classes. */
cmx_mixture cmx_stock_mixture(const cmx_stock *stock, const cmx_visit *visit, int *years);

#endif
