/* Rule: sizes heaped on round numbers were partly recorded in coarser steps. */
#ifndef CMX_RULES_HEAPING_H
#define CMX_RULES_HEAPING_H

#include "base/pool.h"
#include "model/sample.h"

/* The coarsest step on whose multiples the sizes heap, or 0 if they do not.
 * Each count stands for `scale` animals. Running out of memory marks the pool failed. */
double cmx_heaping_step(const cmx_sample *sample, double scale, cmx_pool *pool);

#endif
