/* What a cohort is called, in every report, table, figure and warning. */
#ifndef CMX_ANALYSIS_NAMES_H
#define CMX_ANALYSIS_NAMES_H

#include "base/pool.h"

/* `given` has the id or label of each of k cohorts, or NULL or "" where there is none. Such a
 * cohort goes by its number, which is set apart if another has it as a label. If it is `lumped`
 * with older ages, that is "3+". */
const char *cmx_name_cohort(cmx_pool *pool, const char *const *given, int k, int j, bool lumped);

#endif
