#include "plot/script.h"

#include "plot/kinds/kinds.h"

#include <string.h>

const cmx_kind cmx_kinds[CMX_N_KINDS] = {
    {"histogram", CMX_ONE_TRAIT, "a single trait", 0, false, cmx_draw_histogram},
    {"scatter", CMX_MULTIVARIATE, "several traits: repeat -c", 0, false, cmx_draw_scatter},
    {"discriminant", CMX_MULTIVARIATE, "several traits: repeat -c", CMX_SPLIT_SAMPLE, false,
     cmx_draw_discriminant},
    {"shares", CMX_NO_DATES, "the fit command", CMX_TOGETHER | CMX_SPLIT_SAMPLE, false,
     cmx_draw_shares},
    {"bic", CMX_CANDIDATES, "a fit of each sample by itself, not a growth curve", CMX_RIVALS, true,
     cmx_draw_criterion},
    {"membership", CMX_ONE_TRAIT, "a single trait", CMX_SPLIT_SAMPLE, false, cmx_draw_membership},
    {"residuals", CMX_ONE_TRAIT, "a single trait", 0, false, cmx_draw_residuals},
    {"surface", CMX_ONE_TRAIT | CMX_CANDIDATES | CMX_APART,
     "a single trait, and no growth curve or --together", CMX_NEVER, true, cmx_draw_surface},
    {"posterior", CMX_CHAINS, "--gibbs", 0, true, cmx_draw_posterior},
    {"trace", CMX_CHAINS, "--gibbs", 0, true, cmx_draw_trace},
    {"growth", CMX_DATES, "the track command", 0, false, cmx_draw_growth},
    {"progression", CMX_DATES, "the track command", 0, false, cmx_draw_progression},
    {"catch-curve", CMX_CURVE, "the track command, with a growth curve", 0, false,
     cmx_draw_catch_curve},
};

const cmx_kind *cmx_kind_named(const char *name)
{
    for (int i = 0; i < CMX_N_KINDS; i++)
        if (strcmp(name, cmx_kinds[i].name) == 0)
            return &cmx_kinds[i];
    return NULL;
}

cmx_status cmx_make_script(const cmx_kind *kind, const cmx_figure *request, cmx_buffer *script,
                           int *pages, cmx_error *err)
{
    cmx_figure figure = *request;

    cmx_study models = cmx_study_of_models(request->study);

    figure.kind = kind->name;
    figure.study = kind->of_models ? &models : request->study;

    cmx_status status = kind->draw(&figure, err);
    if (status == CMX_OK) {
        cmx_block_close(&figure);
        cmx_figure_end(&figure);
    }
    *script = figure.settings;
    cmx_buffer_add(script, figure.data.bytes, figure.data.length);
    cmx_buffer_add(script, figure.commands.bytes, figure.commands.length);

    bool whole = !script->failed && !figure.data.failed && !figure.commands.failed;
    cmx_buffer_free(&figure.data);
    cmx_buffer_free(&figure.commands);
    if (status == CMX_OK && (!whole || figure.pool.failed))
        status = cmx_no_memory(err);
    if (status == CMX_OK && (figure.panel_width < 8 || figure.panel_height < 4))
        status = cmx_fail(err, CMX_ERR_INPUT,
                          "the %s figure does not fit in %g by %g mm. Give a larger --figure-size.",
                          kind->name, figure.width, figure.height);
    *pages = figure.pages;
    cmx_pool_free(&figure.pool);
    return status;
}
