/* Finds the stock with no starting values. */
#ifndef CMX_TRACK_CURVE_SEARCH_H
#define CMX_TRACK_CURVE_SEARCH_H

#include "base/parallel.h"
#include "fit/selection.h"
#include "track/scoring.h"

typedef enum {
    CMX_NO_CURVE,
    CMX_PLAIN_CURVE,
    CMX_SEASONAL_CURVE,
    CMX_N_GROWTHS,
    CMX_EITHER_CURVE
} cmx_growth;

/* What the user knows of a stock. */
typedef struct {
    cmx_growth growth;
    bool held[CMX_CURVE_PARAMETERS];
    double value[CMX_CURVE_PARAMETERS]; /* of those, and not their logs */
    double natural_mortality;           /* or 0 */
} cmx_stock_knowledge;

/* The parameters that can be held, and their names. */
enum { CMX_N_HELD_VALUES = 5 };
extern const int cmx_held_parameters[CMX_N_HELD_VALUES];
extern const char *const cmx_held_names[CMX_N_HELD_VALUES];

typedef struct {
    const cmx_catches *catches;
    const cmx_stock_knowledge *known;
    const cmx_plan *plan; /* for its families and spreads */
    double dispersion;    /* 0 to estimate it */
    cmx_progress progress;
} cmx_curve_question;

enum { CMX_MOST_RIVAL_CURVES = 7 };

typedef struct {
    cmx_stock best;
    cmx_scoring scoring;
    /* Curves that are clearly other ones, and how far their log evidence is behind. */
    struct cmx_rival_curve {
        double theta[CMX_CURVE_PARAMETERS], behind;
    } rivals[CMX_MOST_RIVAL_CURVES];
    int n_rivals;
    /* How far the log evidence for two broods a year is ahead, and their K; NaN if not tried. */
    double two_broods_lead, two_broods_k;
} cmx_curve_fit;

/* False if no curve is possible, or memory runs out. */
bool cmx_search_curves(const cmx_curve_question *question, cmx_pool *pool, cmx_curve_fit *found);

static inline bool cmx_is_seasonal(const cmx_stock *stock)
{
    return stock->beliefs[CMX_SEASON_COS].sd > 0;
}

#endif
