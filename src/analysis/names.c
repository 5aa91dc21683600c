#include "analysis/names.h"

const char *cmx_name_cohort(cmx_pool *pool, const char *given, int j, bool lumped)
{
    return given && *given ? given : cmx_pool_format(pool, "%d%s", j + 1, lumped ? "+" : "");
}
