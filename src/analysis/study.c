#include "analysis/study.h"

#include "analysis/advice.h"
#include "analysis/choose.h"
#include "analysis/conclude.h"
#include "analysis/multivariate.h"
#include "analysis/prepare.h"

bool cmx_study_init(cmx_study *study, cmx_dataset *dataset, const cmx_settings *settings)
{
    *study = (cmx_study){.dataset = dataset, .settings = settings};
    study->analyses = cmx_pool_alloc(&study->pool, dataset->n, sizeof *study->analyses);
    for (; study->analyses && study->n < dataset->n; study->n++)
        cmx_analysis_init(&study->analyses[study->n], dataset, study->n, settings);
    return study->analyses != NULL;
}

void cmx_study_free(cmx_study *study)
{
    for (size_t i = 0; i < study->n; i++)
        cmx_pool_free(&study->analyses[i].pool);
    cmx_pool_free(&study->pool);
}

static bool analyse_sizes(cmx_analysis *a)
{
    cmx_workspace workspace = {0};
    bool fitted = cmx_prepare(a) && cmx_choose(a, &workspace);

    if (fitted)
        cmx_search_polish(&workspace.problem, &a->plan, &workspace.search);
    fitted = fitted && cmx_adopt_choice(a, &workspace) && cmx_conclude(a, &workspace.problem);
    cmx_pool_free(&workspace.pool);
    return fitted;
}

static void analyse(void *context, size_t index)
{
    const cmx_study *study = context;
    cmx_analysis *a = &study->analyses[index];

    if (study->dataset->n_traits > 1 ? cmx_analyse_multivariate(a) : analyse_sizes(a)) {
        cmx_advise(a);
        cmx_check_memory(a, NULL);
    }
}

void cmx_study_fit(cmx_study *study)
{
    cmx_parallel_shown(study->n, analyse, study, study->settings->progress, "Fitting");
}

size_t cmx_study_fitted(const cmx_study *study)
{
    size_t fitted = 0;

    for (size_t i = 0; i < study->n; i++)
        fitted += study->analyses[i].outcome == CMX_FITTED;
    return fitted;
}

int cmx_study_most_cohorts(const cmx_study *study)
{
    int most = 0;

    for (const cmx_analysis *a = study->analyses; a < study->analyses + study->n; a++)
        if (a->outcome == CMX_FITTED && cmx_chosen(a)->k > most)
            most = cmx_chosen(a)->k;
    return most;
}
