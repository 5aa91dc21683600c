/* From a sample as it was read to the animals that will be fitted. */
#ifndef CMX_ANALYSIS_PREPARE_H
#define CMX_ANALYSIS_PREPARE_H

#include "analysis/log.h"
#include "analysis/prepared.h"
#include "analysis/task.h"
#include "fit/search.h"

#define CMX_NO_USUAL_SIZES ((cmx_interval){INFINITY, -INFINITY})

/* Applies the width or the unit, the range and the sample size, and sets strays apart. */
bool cmx_prepare(const cmx_task *task, cmx_interval usual_sizes, cmx_log *log,
                 cmx_prepared *prepared);

/* With --cluster, shares the finished sample among its hauls. */
bool cmx_part_hauls(const cmx_task *task, cmx_log *log, cmx_prepared *prepared);

/* Gives up if there are too few animals or sizes to split. */
bool cmx_check_size(const cmx_prepared *prepared, cmx_log *log);

/* A stray too near for the gap rule still shows, as a cohort of its own in the best-scoring fit.
 * Sets those apart, and returns whether there were any. */
bool cmx_drop_fitted_strays(const cmx_task *task, const cmx_search *search, cmx_log *log,
                            cmx_prepared *prepared);

/* These two serve several traits as well. The first sets the scale, for counts that sum to `total`.
 */
bool cmx_set_scale(const cmx_task *task, double total, bool whole, cmx_log *log,
                   cmx_prepared *prepared);
void cmx_add_stray(cmx_stray stray, cmx_pool *pool, cmx_prepared *prepared);

#endif
