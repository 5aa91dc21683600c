#include "analysis/choose.h"

#include "analysis/prepare.h"
#include "base/text.h"
#include "base/vector.h"
#include "rules/dispersion.h"

#include <math.h>

enum { LEAST_ANIMALS = 5, LEAST_CLASSES = 3 };

static bool check_size(cmx_analysis *a)
{
    const cmx_sample *sample = &a->sample;
    double n = a->scale * cmx_sample_total(sample);

    if (n < LEAST_ANIMALS - 1e-6)
        return cmx_give_up(a, CMX_THIN, "%.3g animal%s too few to fit; at least %d are needed.", n,
                           n == 1 ? " is" : "s are", LEAST_ANIMALS);
    if (cmx_sample_occupied(sample) == 1)
        return cmx_give_up(
            a, CMX_THIN,
            "every size is %g, so there is nothing to split. Is this the right column?",
            sample->classes->value);
    if (cmx_sample_occupied(sample) < LEAST_CLASSES)
        return cmx_give_up(a, CMX_THIN,
                           "there are only two different sizes, %g and %g; at least %d are needed. "
                           "Is this the right column?",
                           sample->classes->value, sample->classes[sample->n_classes - 1].value,
                           LEAST_CLASSES);
    return true;
}

bool cmx_set_up_workspace(cmx_analysis *a, cmx_workspace *workspace)
{
    cmx_problem_init(&workspace->problem, &a->sample, a->scale, cmx_sample_step(&a->entry->sizes),
                     &workspace->pool);
    return cmx_check_memory(a, &workspace->pool);
}

static bool search(cmx_analysis *a, cmx_hints hints, cmx_workspace *workspace)
{
    cmx_pool_free(&workspace->pool);
    if (!cmx_set_up_workspace(a, workspace))
        return false;
    cmx_search_models(&workspace->problem, &a->plan, hints, &workspace->pool, &workspace->search);
    if (!cmx_check_memory(a, &workspace->pool))
        return false;
    if (workspace->search.selection.n > 0)
        return true;
    return cmx_give_up(a, CMX_THIN,
                       "no model of %d cohort%s can be fitted to %g animals in %zu classes%s. Try "
                       "fewer with -k, or a simpler --spread.",
                       a->plan.k_least, cmx_plural(a->plan.k_least), workspace->problem.exact.total,
                       cmx_sample_occupied(&a->sample),
                       a->plan.fixed || a->plan.n_start ? " with these --fix or --start values"
                                                        : "");
}

static bool test_best(cmx_analysis *a, const cmx_search *search)
{
    size_t best = search->selection.best;

    a->pool.failed |= !cmx_goodness_of(&a->sample, a->scale, &search->fits[best].mixture,
                                       search->selection.candidates[best].df, &a->goodness);
    return cmx_check_memory(a, NULL);
}

static void set_dispersion(cmx_analysis *a, cmx_selection *selection, double dispersion)
{
    double n = a->scale * selection->n_fitted;

    a->dispersion = cmx_max(cmx_min(dispersion, n / LEAST_ANIMALS), 1);
    selection->n_effective = n / a->dispersion;
    cmx_rank(selection, &a->plan);
}

/* At first the choice has fitted some of the scatter, and ĉ from its residuals is too low. So
 * choosing and estimating take turns, until the choice stays. */
static bool allow_for_dispersion(cmx_analysis *a, cmx_search *search)
{
    cmx_selection *selection = &search->selection;
    if (a->settings->dispersion > 0 || a->n_unknown || a->keeps_ties) {
        set_dispersion(a, selection, a->settings->dispersion);
        return true;
    }
    if (!test_best(a, search))
        return false;

    double least = cmx_raising_factor(&a->sample, a->scale);
    if (cmx_rules_out_raising(&a->goodness, least))
        least = 1;
    if (least > 1 && !cmx_is_overdispersed(&a->goodness)) {
        /* With few classes, a fit can follow the scatter so closely that it leaves none. */
        set_dispersion(a, selection, least);
        if (!test_best(a, search))
            return false;
    }
    if (!cmx_is_overdispersed(&a->goodness)) {
        set_dispersion(a, selection, 1);
        return true;
    }
    for (size_t before = SIZE_MAX; before != selection->best;) {
        before = selection->best;
        least = cmx_max(least, cmx_dispersion(&a->goodness));
        set_dispersion(a, selection, least);
        if (!test_best(a, search))
            return false;
    }
    return true;
}

/* A stray too near for the gap rule still shows, as a cohort of its own in the best-scoring fit. */
static bool drop_fitted_strays(cmx_analysis *a, const cmx_search *search)
{
    if (a->settings->keep_strays || a->n_unknown || a->sample.known)
        return false;

    const cmx_mixture *lowest = &search->fits[search->selection.lowest].mixture;
    return cmx_set_strays_apart(a, cmx_strays_by_fit(&a->sample, a->scale, lowest));
}

bool cmx_search_again(cmx_analysis *a, cmx_hints hints, cmx_workspace *workspace)
{
    return search(a, hints, workspace) && allow_for_dispersion(a, &workspace->search);
}

bool cmx_choose(cmx_analysis *a, cmx_workspace *workspace)
{
    const cmx_hints hints = {0};

    if (!check_size(a) || !cmx_complete_plan(a, a->sample.classes->upper > 0, a->sample.n_groups))
        return false;
    cmx_widen_heaped(a);
    if (!cmx_check_memory(a, NULL) || !search(a, hints, workspace))
        return false;
    if (drop_fitted_strays(a, &workspace->search) &&
        !(check_size(a) && search(a, hints, workspace)))
        return false;
    return allow_for_dispersion(a, &workspace->search);
}

bool cmx_adopt_choice(cmx_analysis *a, cmx_workspace *workspace)
{
    cmx_search *search = &workspace->search;

    a->selection = search->selection;
    a->selection.candidates = cmx_pool_copy(&a->pool, search->selection.candidates,
                                            search->selection.n, sizeof(cmx_candidate));
    a->mixture = search->fits[search->selection.best].mixture;
    a->model = cmx_candidate_model(&workspace->problem, &a->plan,
                                   &search->selection.candidates[search->selection.best]);
    return test_best(a, search);
}
