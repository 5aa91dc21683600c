#include "analysis/settings.h"

#include <math.h>

const char *const cmx_assignment_names[CMX_N_ASSIGNMENTS] = {"likeliest", "random"};
const char *const cmx_known_by_names[CMX_BY_UNSAID] = {"size", "group"};

cmx_settings cmx_default_settings(void)
{
    return (cmx_settings){.noun = "animals",
                          .stock.growth = CMX_EITHER_CURVE,
                          .plan = {.seed = 1},
                          .known_by = CMX_BY_UNSAID,
                          .range = {-INFINITY, INFINITY},
                          .level = 0.95};
}

bool cmx_names_one_model(const cmx_settings *settings)
{
    const cmx_plan *plan = &settings->plan;

    return plan->n_families == 1 && plan->n_spreads == 1 && plan->k_most > 0 &&
           plan->k_least == plan->k_most;
}
