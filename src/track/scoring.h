/* Fits a stock by Fisher's scoring. Each date's departures are eliminated in turn, so that time
 * grows with the number of dates. */
#ifndef CMX_TRACK_SCORING_H
#define CMX_TRACK_SCORING_H

#include "track/expected.h"

/* The normal approximation at a stock's x. */
typedef struct {
    struct cmx_date_block *dates;
    double *factor, *gradient; /* of the shared values, with the dates' eliminated */
    double *step, *trial, *variances;
    cmx_linearised *linear;
    double pearson, cells;
} cmx_scoring;

/* False without memory. */
bool cmx_scoring_init(cmx_scoring *scoring, const cmx_stock *stock, cmx_pool *pool);

/* Takes up to so many steps, and sets the stock's height and evidence; -INFINITY if it is
 * impossible. */
void cmx_stock_climb(cmx_stock *stock, cmx_scoring *scoring, int steps, double tolerance);

/* After a climb: estimates the scale of each kind of departure and, if asked, the dispersion. */
void cmx_stock_rescale(cmx_stock *stock, cmx_scoring *scoring, bool with_dispersion);

/* After a climb: the posterior is the sum of so many independent directions. */
int cmx_n_directions(const cmx_stock *stock);

/* x, moved by `length` standard errors along one of them. It lasts until the next call. Directions
 * past the shared values move every date at once, so they serve only values of one date. */
const double *cmx_stock_moved(const cmx_stock *stock, cmx_scoring *scoring, int direction,
                              double length);

/* The scales that are assumed until the data say otherwise. */
extern const double cmx_usual_departures[CMX_N_DEPARTURES];

#endif
