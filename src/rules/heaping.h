/* Rule: sizes heaped on a lattice, such as round numbers, were partly recorded in its steps. */
#ifndef CMX_RULES_HEAPING_H
#define CMX_RULES_HEAPING_H

#include "rules/lattice.h"

/* The coarsest such lattice, if there is any. Each count stands for `scale` animals. Running out of
 * memory marks the pool failed. */
cmx_lattice cmx_find_heaping(const cmx_sample *sample, double scale, cmx_pool *pool);

#endif
