/* One date's catch as the stock predicts it, and how that moves with the stock's values. */
#ifndef CMX_TRACK_EXPECTED_H
#define CMX_TRACK_EXPECTED_H

#include "track/stock.h"

/* In order: each slot's log number and log mean, then the curve's parameters. */
enum { CMX_MOST_SLOPES = 2 * CMX_MOST_AGES + CMX_CURVE_PARAMETERS };

/* The curve at x, and after a small step in each parameter. */
typedef struct {
    cmx_curve at, moved[CMX_CURVE_PARAMETERS];
    double caught[CMX_MOST_BINS]; /* the net's selection, times the bin's width */
} cmx_curves;

void cmx_curves_init(cmx_curves *curves, const cmx_stock *stock, const double *x, bool with_slopes);

/* The likelihood as least squares: its gradient is the slopes times the residuals, and its expected
 * information the slopes times themselves. */
typedef struct {
    double residuals[CMX_MOST_BINS], slopes[CMX_MOST_SLOPES][CMX_MOST_BINS];
    double pearson, cells; /* of the animals at full weight, in the bins that expect some */
    /* Known ages add these. The information is the sum of their scores' products, in a lower
     * triangle. */
    double aged_gradient[CMX_MOST_SLOPES], aged_information[CMX_MOST_SLOPES][CMX_MOST_SLOPES];
} cmx_linearised;

/* The weighted log-likelihood of one date, less that of a perfect fit. `linear` may be NULL. */
double cmx_date_loglik(const cmx_stock *stock, const cmx_curves *curves, const double *x,
                       size_t date, cmx_linearised *linear);

/* The sum of those over all dates, and of the log priors. */
double cmx_stock_height(const cmx_stock *stock, const double *x);

#endif
