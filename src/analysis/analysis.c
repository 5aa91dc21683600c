#include "analysis/analysis.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const cmx_outcome_names[CMX_N_OUTCOMES] = {"ok", "empty", "too few", "refused"};

void cmx_analysis_init(cmx_analysis *analysis, const cmx_dataset *dataset, size_t index,
                       const cmx_settings *settings)
{
    *analysis = (cmx_analysis){.dataset = dataset,
                               .entry = &dataset->entries[index],
                               .settings = settings,
                               .scale = 1,
                               .dispersion = 1,
                               .usual_sizes = {INFINITY, -INFINITY},
                               .cross_validated = NAN};
}

bool cmx_give_up(cmx_analysis *analysis, cmx_outcome outcome, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(analysis->message.message, sizeof analysis->message.message, format, arguments);
    va_end(arguments);
    analysis->outcome = outcome;
    analysis->status = CMX_ERR_INPUT;
    return false;
}

bool cmx_check_memory(cmx_analysis *analysis, const cmx_pool *scratch)
{
    if (!analysis->pool.failed && !(scratch && scratch->failed))
        return true;
    analysis->outcome = CMX_REFUSED;
    analysis->status = cmx_no_memory(&analysis->message);
    return false;
}

const char *cmx_unlabelled_name(cmx_pool *pool, size_t index, const char *const *labels, size_t n)
{
    const char *number = cmx_pool_format(pool, "%zu", index + 1);

    for (size_t i = 0; i < n; i++)
        if (labels[i] && strcmp(labels[i], number) == 0)
            return cmx_pool_format(pool, "unlabelled %s", number);
    return number;
}
