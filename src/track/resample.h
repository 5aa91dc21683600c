/* The bootstrap of a stock, over its dates. */
#ifndef CMX_TRACK_RESAMPLE_H
#define CMX_TRACK_RESAMPLE_H

#include "base/parallel.h"
#include "track/stock.h"

/* The curve's parameters for each of n resamples, one after another; NaN for those that could not
 * be fitted. NULL without memory. */
const double *cmx_resample_dates(const cmx_stock *stock, size_t n, uint32_t seed,
                                 cmx_progress progress, cmx_pool *pool);

#endif
