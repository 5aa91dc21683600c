#include "analysis/choose.h"

#include "base/text.h"
#include "model/joint.h"
#include "rules/dispersion.h"

#include <math.h>

bool cmx_set_up_workspace(const cmx_prepared *p, cmx_log *log, cmx_workspace *workspace)
{
    cmx_pool_free(&workspace->pool);
    workspace->dispersion = 1;
    cmx_problem_init(&workspace->problem, &p->sample, p->scale, p->step, &workspace->pool);
    return cmx_check_memory(log, &workspace->pool);
}

bool cmx_fit_candidates(const cmx_prepared *p, const cmx_plan *plan, cmx_hints hints, cmx_log *log,
                        cmx_workspace *workspace)
{
    if (!cmx_set_up_workspace(p, log, workspace))
        return false;
    cmx_search_models(&workspace->problem, plan, hints, &workspace->pool, &workspace->search);
    if (!cmx_check_memory(log, &workspace->pool))
        return false;
    if (workspace->search.selection.n > 0)
        return true;

    const char *widened = "";
    if (p->habits.heaping > 0)
        widened = cmx_pool_format(&log->pool,
                                  " The classes were merged to %g wide, as the sizes look heaped; "
                                  "--width with the recorded step keeps them apart.",
                                  p->habits.heaping);
    return cmx_give_up(log, CMX_THIN,
                       "no model of %d cohort%s can be fitted to %g %s in %zu classes%s. Try "
                       "fewer with -k, or a simpler --spread.%s",
                       plan->k_least, cmx_plural(plan->k_least), workspace->problem.exact.total,
                       log->noun, cmx_sample_occupied(&p->sample),
                       plan->fixed || plan->n_start ? " with these --fix or --start values" : "",
                       widened);
}

static bool test_best(const cmx_prepared *p, const cmx_workspace *workspace, cmx_log *log,
                      cmx_goodness *goodness)
{
    const cmx_search *search = &workspace->search;
    cmx_mixture overall = cmx_overall_mixture(&workspace->problem.fine,
                                              &search->fits[search->selection.best].mixture);

    log->pool.failed |= !cmx_goodness_of(&p->sample, p->scale, &overall,
                                         cmx_best(&search->selection)->df, goodness);
    return cmx_check_memory(log, NULL);
}

static void set_dispersion(const cmx_plan *plan, double dispersion, cmx_workspace *workspace)
{
    cmx_selection *selection = &workspace->search.selection;
    double n = workspace->problem.scale * selection->n_fitted;

    workspace->dispersion = cmx_max(cmx_min(dispersion, n / CMX_LEAST_ANIMALS), 1);
    selection->n_effective = n / workspace->dispersion;
    cmx_rank(selection, plan);
}

/* At first the choice has fitted some of the scatter, and ĉ from its residuals is too low. So
 * choosing and estimating take turns, until the choice stays. */
static bool allow_for_roughness(double dispersion, const cmx_prepared *p, const cmx_plan *plan,
                                cmx_log *log, cmx_workspace *workspace)
{
    const cmx_search *search = &workspace->search;
    cmx_goodness goodness;

    if (dispersion > 0 || p->n_unknown || p->keeps_ties) {
        set_dispersion(plan, dispersion, workspace);
        return true;
    }
    if (!test_best(p, workspace, log, &goodness))
        return false;

    double least = cmx_raising_factor(&p->sample, p->scale);
    if (cmx_rules_out_raising(&goodness, least))
        least = 1;
    if (least == 1 &&
        cmx_hides_scatter(&search->fits[search->selection.best].mixture, p->sample.width))
        return true;
    if (least > 1 && !cmx_is_overdispersed(&goodness)) {
        /* With few classes, a fit can follow the scatter so closely that it leaves none. */
        set_dispersion(plan, least, workspace);
        if (!test_best(p, workspace, log, &goodness))
            return false;
    }
    if (!cmx_is_overdispersed(&goodness)) {
        set_dispersion(plan, 1, workspace);
        return true;
    }
    for (size_t before = SIZE_MAX; before != search->selection.best;) {
        before = search->selection.best;
        least = cmx_max(least, cmx_dispersion(&goodness));
        set_dispersion(plan, least, workspace);
        if (!test_best(p, workspace, log, &goodness))
            return false;
    }
    return true;
}

bool cmx_allow_for_scatter(double dispersion, const cmx_prepared *p, const cmx_plan *plan,
                           cmx_log *log, cmx_workspace *workspace)
{
    if (!allow_for_roughness(dispersion, p, plan, log, workspace))
        return false;
    if (p->design_effect > workspace->dispersion)
        set_dispersion(plan, p->design_effect, workspace);
    return true;
}

bool cmx_take_choice(const cmx_prepared *p, const cmx_plan *plan, const cmx_workspace *workspace,
                     cmx_log *log, cmx_choice *choice)
{
    const cmx_selection *selection = &workspace->search.selection;

    *choice = (cmx_choice){*selection, workspace->dispersion,
                           cmx_candidate_model(&workspace->problem, plan, cmx_best(selection)),
                           .mixture = workspace->search.fits[selection->best].mixture};
    choice->model.labels_may_cross = !p->sample.ages;
    choice->selection.candidates =
        cmx_pool_copy(&log->pool, selection->candidates, selection->n, sizeof(cmx_candidate));
    return test_best(p, workspace, log, &choice->goodness);
}
