/* The same animals in other classes. Each call returns false when memory runs out. */
#ifndef CMX_MODEL_REGROUP_H
#define CMX_MODEL_REGROUP_H

#include "base/pool.h"
#include "model/sample.h"

/* Adjoining classes of `width`, empty ones included, with an edge at `origin`. A class that
 * straddles an edge is shared out by overlap; the sample's own classes may overlap too. Open
 * classes stay, and nothing leaves the gear's reach. */
bool cmx_regroup(const cmx_sample *sample, double origin, double width, cmx_pool *pool,
                 cmx_sample *regrouped);

/* Adjoining classes, empty ones included: the sample's own where there are at most `most`, else
 * about that many, each made of whole classes. */
bool cmx_fill_gaps(const cmx_sample *sample, size_t most, cmx_pool *pool, cmx_sample *filled);

/* At most `most` classes, narrow where animals are many or small. Their likelihood is a true one,
 * with little information lost, so a search on it ends near the real maximum. */
bool cmx_merge(const cmx_sample *sample, size_t most, cmx_pool *pool, cmx_sample *merged);

/* At most `most` weighted sizes for each label, over which any smooth function has almost the same
 * sum as over the animals. For samples of one class width. The sizes rise only within a label. */
bool cmx_condense(const cmx_sample *sample, size_t most, cmx_pool *pool, cmx_sample *condensed);

/* Joins adjoining classes of positive sizes, until each one's limits differ by at least `ratio`. */
bool cmx_join_by_ratio(const cmx_sample *sample, double ratio, cmx_pool *pool, cmx_sample *joined);

#endif
