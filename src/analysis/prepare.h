/* From a sample as it was read to the animals that will be fitted. */
#ifndef CMX_ANALYSIS_PREPARE_H
#define CMX_ANALYSIS_PREPARE_H

#include "analysis/log.h"
#include "analysis/task.h"
#include "fit/search.h"

typedef struct {
    uint32_t line;
    double size, count;
} cmx_stray;

/* How the sizes were found to have been recorded. Each pair is for the lower end and the upper. */
typedef struct {
    double unit;    /* in which they were read before a conversion; or 0 */
    double heaping; /* the coarser step on which some are heaped; or 0 */
    double guessed; /* the counts that were left out of lone heaps */
    bool piled[2];  /* the end class holds all sizes beyond it */
    bool threshold[2];
} cmx_habits;

typedef struct {
    cmx_sample sample;
    double step;    /* in which the sizes were recorded */
    double scale;   /* animals per unit of count */
    bool n_unknown; /* the counts are not whole and there is no sample size: `scale` is arbitrary */
    bool keeps_ties;      /* --width keeps heaps or ties as they are, so they are not scatter */
    double design_effect; /* of the clusters; 0 without them */
    cmx_habits habits;
    double left_out;          /* by the range */
    cmx_interval usual_sizes; /* none of these is a stray */
    cmx_stray *strays;
    size_t n_strays;
    const char *labels[CMX_MAX_COHORTS + 1]; /* the user's name for each cohort label */
} cmx_prepared;

enum { CMX_LEAST_ANIMALS = 5 };

#define CMX_NO_USUAL_SIZES ((cmx_interval){INFINITY, -INFINITY})

/* Applies the width or the unit, the range and the sample size, and sets strays apart. */
bool cmx_prepare(const cmx_task *task, cmx_interval usual_sizes, cmx_log *log,
                 cmx_prepared *prepared);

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
