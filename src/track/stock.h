/* Dated samples fitted together, as in MULTIFAN (Fournier and others 1990): the means follow one
 * curve and the SDs one rule, and each sample has its own shares. */
#ifndef CMX_TRACK_STOCK_H
#define CMX_TRACK_STOCK_H

#include "fit/joint.h"
#include "fit/problem.h"
#include "track/curve.h"

typedef struct {
    const cmx_problem *problem;
    double date;
    int youngest;   /* the year class in its first slot; the one before is in the next */
    double trusted; /* the animals that it counts as when curves are compared */
} cmx_visit;

typedef struct {
    cmx_curve curve;
    const cmx_family *family;
    cmx_spread spread; /* unequal leaves the power of the mean free */
    double lower[CMX_CURVE_PARAMETERS], upper[CMX_CURVE_PARAMETERS];
    cmx_visit *visits;
    cmx_part *parts; /* one for each visit */
    size_t n;
    cmx_share_problem *workspace;
    bool fine; /* work on the real classes, and not the merged ones */
    double loglik;
    bool converged;
} cmx_stock;

/* Gives the stock its own copy of these visits, as yet with no cohorts. False without memory. */
bool cmx_stock_take_visits(cmx_stock *stock, const cmx_visit *visits, size_t n, cmx_pool *pool);

/* Offers each sample the year classes, up to `oldest` years of age, that could be in it. */
void cmx_stock_populate(cmx_stock *stock, double oldest);

/* A quick score of the present curve. */
double cmx_stock_glance(cmx_stock *stock);

/* The stock as a joint fit over the curve's parameters. It points to the stock. */
cmx_joint cmx_stock_joint(const cmx_stock *stock);

void cmx_stock_fit(cmx_stock *stock, cmx_effort effort);

/* Drops the cohorts that are empty or, if `strictly`, that BIC would not keep. Updates loglik. */
void cmx_stock_prune(cmx_stock *stock, bool strictly);

/* The cohorts present at one visit, smallest first. `years` receives their year classes. */
cmx_mixture cmx_stock_mixture(const cmx_stock *stock, size_t visit, int *years);

#endif
