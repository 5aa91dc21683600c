/* What further samples would show, if a saved fit of one trait is true. */
#ifndef CMX_ASSIGN_PLANS_H
#define CMX_ASSIGN_PLANS_H

#include "analysis/settings.h"
#include "assign/saved.h"

/* The document of `cohortmix plan`, for each fitted sample and each of n sizes. NULL without
 * memory. */
json_t *cmx_plans(const cmx_saved *saved, const cmx_settings *settings, const double *animals,
                  int n);

#endif
