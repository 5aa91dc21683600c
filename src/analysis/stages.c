#include "analysis/stages.h"

#include "analysis/advice.h"
#include "analysis/composition.h"
#include "analysis/habits.h"
#include "analysis/known.h"
#include "analysis/known_by.h"
#include "analysis/plan.h"
#include "analysis/threshold.h"

static bool fit_candidates(cmx_analysis *a, cmx_workspace *workspace)
{
    return cmx_check_size(&a->prepared, &a->log) &&
           cmx_fit_candidates(&a->prepared, &a->plan, (cmx_hints){0}, &a->log, workspace);
}

bool cmx_analyse_candidates(cmx_analysis *a, cmx_workspace *workspace)
{
    const cmx_sample *sample = &a->prepared.sample;

    if (!cmx_check_size(&a->prepared, &a->log) ||
        !cmx_complete_plan(&a->task, sample->classes->upper > 0,
                           (cmx_known_groups){sample->n_groups, sample->known_by_group,
                                              sample->known && cmx_leaves_room(&a->prepared)},
                           &a->log, &a->plan) ||
        !cmx_allow_for_heaps(&a->task, &a->log, &a->prepared) ||
        !cmx_allow_for_thresholds(a->task.settings, &a->log, &a->prepared) ||
        !fit_candidates(a, workspace))
        return false;
    if (cmx_drop_fitted_strays(&a->task, &workspace->search, &a->log, &a->prepared) &&
        !fit_candidates(a, workspace))
        return false;
    if (cmx_notice_choice_by_group(&a->task, &a->plan, workspace, &a->log, &a->prepared) &&
        !fit_candidates(a, workspace))
        return false;
    return cmx_allow_for_scatter(a->task.settings->dispersion, &a->prepared, &a->plan, &a->log,
                                 workspace);
}

bool cmx_analyse_choice(cmx_analysis *a, const cmx_workspace *workspace)
{
    const cmx_settings *settings = a->task.settings;
    cmx_fitted fitted = {&workspace->problem, &a->choice.model, &a->choice.mixture};

    if (!cmx_take_choice(&a->prepared, &a->plan, workspace, &a->log, &a->choice) ||
        !cmx_conclude(settings, &a->prepared, &a->plan, &a->choice, workspace, &a->log,
                      &a->findings))
        return false;
    if (settings->has_groups)
        return cmx_weigh_groups(settings, &a->prepared, &a->plan, workspace, &a->log, &a->choice,
                                &a->findings, &a->counts);
    return cmx_validate_and_sample(settings, fitted, a->choice.dispersion, &a->log, &a->findings);
}

static bool analyse_sizes(cmx_analysis *a)
{
    cmx_workspace workspace = {0};
    bool fitted = cmx_prepare(&a->task, CMX_NO_USUAL_SIZES, &a->log, &a->prepared) &&
                  cmx_analyse_candidates(a, &workspace);

    if (fitted) {
        cmx_search_polish(&workspace.problem, &a->plan, &workspace.search);
        fitted = cmx_part_hauls(&a->task, &a->log, &a->prepared) &&
                 cmx_analyse_choice(a, &workspace) &&
                 cmx_count_composition(a->task.settings, &a->prepared, &workspace.problem.fine,
                                       &a->log, &a->choice, &a->findings);
    }
    cmx_pool_free(&workspace.pool);
    return fitted;
}

bool cmx_analyse_groups(cmx_analysis *a, cmx_clouds *clouds)
{
    a->traits = cmx_pool_alloc(&a->log.pool, 1, sizeof *a->traits);
    if (!cmx_check_memory(&a->log, NULL) ||
        !cmx_prepare_animals(&a->task, &a->log, &a->prepared, a->traits) ||
        !cmx_plan_groups(&a->task, &a->traits->animals, &a->log, &a->plan) ||
        !cmx_make_clouds(&a->task, &a->traits->animals, a->prepared.scale, &a->plan, &a->log,
                         clouds) ||
        !cmx_choose_groups(&a->plan, clouds, &a->log, &a->choice, &a->traits->groups))
        return false;
    return !cmx_notice_groups_chosen(a->task.settings, &a->choice, clouds, &a->log, a->traits) ||
           cmx_choose_groups(&a->plan, clouds, &a->log, &a->choice, &a->traits->groups);
}

static bool analyse_traits(cmx_analysis *a)
{
    cmx_clouds clouds = {0};
    bool fitted =
        cmx_analyse_groups(a, &clouds) && cmx_conclude_groups(a->task.settings, &a->choice, &clouds,
                                                              &a->log, a->traits, &a->findings);

    cmx_pool_free(&clouds.pool);
    return fitted;
}

void cmx_analyse(cmx_analysis *a)
{
    if (a->task.dataset->n_traits > 1 ? analyse_traits(a) : analyse_sizes(a)) {
        cmx_advise(a, &a->log);
        cmx_check_memory(&a->log, NULL);
    }
}
