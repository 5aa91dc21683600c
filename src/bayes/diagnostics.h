/* Summaries of one parameter's draws, with the rank-normalised split R-hat and the bulk and tail
 * effective sizes of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021). */
#ifndef CMX_BAYES_DIAGNOSTICS_H
#define CMX_BAYES_DIAGNOSTICS_H

#include "base/pool.h"

/* The three diagnostics are NaN for a parameter that never moves. */
typedef struct {
    double mean, sd, lower, median, upper, p_negative;
    double rhat, ess_bulk, ess_tail;
} cmx_summary;

/* Chains of one length, and the normal score of each rank among their halves. */
typedef struct {
    size_t chains, length;
    const double *scores;
} cmx_chain_layout;

/* `length` is even, and at least 8. Each returns false when memory runs out. */
bool cmx_chain_layout_init(cmx_chain_layout *layout, size_t chains, size_t length, cmx_pool *pool);

/* `draws` holds one chain after another. NaNs are left out, and then there are no diagnostics. */
bool cmx_summarise(const cmx_chain_layout *layout, const double *draws, double level,
                   cmx_summary *summary);

#endif
