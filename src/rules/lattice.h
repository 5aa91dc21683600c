/* Rule: sizes that leave regular holes were recorded in coarser steps than their last digit shows,
 * and are fitted in those. Their unit was converted, or they come from two surveys whose classes
 * differ. */
#ifndef CMX_RULES_LATTICE_H
#define CMX_RULES_LATTICE_H

#include "base/pool.h"
#include "model/sample.h"

/* The sizes origin + j step, for whole j. A step of 0 is no lattice. */
typedef struct {
    double step, origin;
} cmx_lattice;

/* Writes the sparsest lattice, or pair of them, that holds nearly all the sizes to within their
 * rounding; returns how many, with the coarser first. A lone one's step need not be a round number.
 * Each count stands for `scale` animals. */
int cmx_find_lattices(const cmx_sample *sample, double scale, cmx_lattice lattices[2]);

/* The same animals in classes of the first lattice, which is the coarsest of the n. A size on one
 * of them stands for a class of its step, and is shared out by overlap. If `as_measured`, --classes
 * marks those classes; if not, as with heaps, it marks only the recorded ones. False without
 * memory. */
bool cmx_regroup_on(const cmx_sample *sample, const cmx_lattice *lattices, int n, bool as_measured,
                    cmx_pool *pool, cmx_sample *regrouped);

#endif
