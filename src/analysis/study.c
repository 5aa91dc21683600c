#include "analysis/study.h"

#include "analysis/stages.h"

bool cmx_study_init(cmx_study *study, cmx_dataset *dataset, const cmx_settings *settings)
{
    *study = (cmx_study){.dataset = dataset, .settings = settings};
    study->analyses = cmx_pool_alloc(&study->pool, dataset->n, sizeof *study->analyses);
    for (; study->analyses && study->n < dataset->n; study->n++) {
        study->analyses[study->n].task = (cmx_task){dataset, &dataset->entries[study->n], settings};
        study->analyses[study->n].log.noun = settings->noun;
    }
    return study->analyses != NULL;
}

void cmx_study_free(cmx_study *study)
{
    for (size_t i = 0; i < study->n; i++)
        cmx_pool_free(&study->analyses[i].log.pool);
    if (study->together)
        cmx_pool_free(&study->together->log.pool);
    cmx_pool_free(&study->pool);
}

static void analyse(void *context, size_t index)
{
    const cmx_study *study = context;

    cmx_analyse(&study->analyses[index]);
}

void cmx_study_fit(cmx_study *study)
{
    cmx_parallel_shown(study->n, analyse, study, study->settings->progress, "Fitting");
}

size_t cmx_study_fitted(const cmx_study *study)
{
    size_t fitted = 0;

    for (size_t i = 0; i < study->n; i++)
        fitted += study->analyses[i].log.outcome == CMX_FITTED;
    return fitted;
}

int cmx_study_most_cohorts(const cmx_study *study)
{
    int most = 0;

    for (const cmx_analysis *a = study->analyses; a < study->analyses + study->n; a++)
        if (cmx_is_fitted(a) && cmx_chosen(a)->k > most)
            most = cmx_chosen(a)->k;
    return most;
}

cmx_study cmx_study_of_models(const cmx_study *study)
{
    return study->together ? (cmx_study){study->dataset, study->settings, study->together, .n = 1}
                           : *study;
}
