/* What a cohort is called, in the report, the tables and the figures. */
#ifndef CMX_ANALYSIS_NAMES_H
#define CMX_ANALYSIS_NAMES_H

#include "base/pool.h"

/* `given` is its id, label or name; if that is NULL or "" it goes by its number, as "3+" if it is
 * `lumped` with older ages. */
const char *cmx_name_cohort(cmx_pool *pool, const char *given, int j, bool lumped);

#endif
