#include "analysis/plan.h"

void cmx_add_default_models(bool positive, bool multivariate, cmx_plan *plan)
{
    bool needs_families = plan->n_families == 0, needs_spreads = plan->n_spreads == 0;

    for (int f = 0; needs_families && f < CMX_N_FAMILIES; f++) {
        const cmx_family *family = cmx_families[f];
        if (family->by_default && (positive || !family->positive) &&
            (family->gaussian || !multivariate))
            plan->families[plan->n_families++] = family;
    }
    for (cmx_spread s = 0; needs_spreads && s < CMX_N_SPREADS; s++)
        if (multivariate ? s != CMX_CV : positive || cmx_spread_power(s) == 0)
            plan->spreads[plan->n_spreads++] = s;
}

bool cmx_complete_plan(const cmx_task *task, bool positive, cmx_known_groups known, cmx_log *log,
                       cmx_plan *plan)
{
    bool multivariate = task->dataset->n_traits > 1;

    *plan = task->settings->plan;
    if (!positive && (plan->n_families == 0 || plan->n_spreads == 0) && !multivariate)
        cmx_warn(log, "not_positive",
                 "Some sizes are zero or less, so only normal cohorts with equal or unequal SDs "
                 "were tried. If those sizes stand for missing values, write NA.");
    cmx_add_default_models(positive, multivariate, plan);

    /* One group that was picked out implies another. */
    int n_groups = known.n,
        implied = n_groups + (known.by_group && n_groups == 1 && plan->k_least == 0);
    int needed = cmx_max_int(cmx_fixed_reach(plan->fixed), implied);

    if (plan->k_least == 0 && needed <= n_groups && !known.leave_room)
        plan->k_most = n_groups;
    if (plan->k_most > 0 && plan->k_most < n_groups)
        return cmx_give_up(log, CMX_REFUSED, "--known has %d groups, so -k must be at least %d.",
                           n_groups, n_groups);
    if (plan->k_least < needed || plan->k_least == 0)
        plan->k_least = cmx_max_int(needed, 1);
    return true;
}
