/* A fitted stock's growth, mortality and selectivity, with their errors and the warnings on them.
 */
#ifndef CMX_ANALYSIS_STOCK_VALUES_H
#define CMX_ANALYSIS_STOCK_VALUES_H

#include "analysis/series.h"

/* Needs the series' curve and recruit size. */
void cmx_estimate_growth(cmx_series *series, cmx_curve_fit *found);

void cmx_advise_on_growth(cmx_series *series, const cmx_curve_fit *found);

#endif
