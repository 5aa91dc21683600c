/* Rule: a lone far-off size is a slip or a stray, not a cohort. */
#ifndef CMX_RULES_STRAYS_H
#define CMX_RULES_STRAYS_H

#include "model/mixture.h"
#include "model/sample.h"

/* The classes to keep: `first` up to, but without, `end`. */
typedef struct {
    size_t first, end;
} cmx_kept;

/* Before fitting: drops sizes beyond a gap far wider than the sample's own tail explains.
 * The sample is trimmed, and each count stands for `scale` animals. */
cmx_kept cmx_strays_by_gap(const cmx_sample *sample, double scale);

/* After fitting: drops the sizes to which `mixture` gives far-off end cohorts of their own. */
cmx_kept cmx_strays_by_fit(const cmx_sample *sample, double scale, const cmx_mixture *mixture);

#endif
