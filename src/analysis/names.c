#include "analysis/names.h"

#include <string.h>

const char *cmx_name_cohort(cmx_pool *pool, const char *const *given, int k, int j, bool lumped)
{
    if (given[j] && *given[j])
        return given[j];

    const char *number = cmx_pool_format(pool, "%d%s", j + 1, lumped ? "+" : "");
    for (int other = 0; other < k; other++)
        if (given[other] && strcmp(given[other], number) == 0)
            return cmx_pool_format(pool, "unlabelled %s", number);
    return number;
}
