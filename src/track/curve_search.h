/* Finds the growth curve with no starting values. */
#ifndef CMX_TRACK_CURVE_SEARCH_H
#define CMX_TRACK_CURVE_SEARCH_H

#include "fit/selection.h"
#include "track/stock.h"

typedef struct {
    cmx_stock best;
    double dispersion, bic;
    int df;
    cmx_curve rival;       /* the best curve that is clearly another one */
    double rival_distance; /* in BIC; infinite if there is none */
} cmx_curve_fit;

/* `visits` need only their problems and dates. A `dispersion` of 0 is estimated. If no curve is
 * possible, the best one's loglik is -INFINITY. False when memory runs out. */
bool cmx_search_curves(cmx_visit *visits, size_t n, const cmx_plan *plan, bool seasonal,
                       double dispersion, cmx_pool *pool, cmx_curve_fit *found);

#endif
