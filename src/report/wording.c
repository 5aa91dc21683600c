#include "report/wording.h"

#include "analysis/names.h"
#include "base/text.h"
#include "fit/selection.h"
#include "report/json.h"

#include <ctype.h>

const char *cmx_spread_phrase(const char *spread, bool multivariate)
{
    static const char *const phrases[CMX_N_SPREADS][2] = {
        [CMX_EQUAL] = {"one shared SD", "one shared covariance matrix"},
        [CMX_PROPORTIONAL] = {"variance proportional to the mean",
                              "proportional covariance matrices"},
        [CMX_CV] = {"SD proportional to the mean", ""},
        [CMX_UNEQUAL] = {"an SD each", "a covariance matrix each"}};

    return phrases[cmx_text_lookup(spread, cmx_spread_names, CMX_N_SPREADS)][multivariate];
}

const char *cmx_model_phrase(cmx_pool *pool, const json_t *model, bool multivariate)
{
    double k = cmx_get_number(model, "k");

    return cmx_pool_format(pool, "%g %s %s%s%s%s", k, cmx_get_text(model, "family"),
                           multivariate ? "group" : "cohort", cmx_plural(k), k > 1 ? " with " : "",
                           k > 1 ? cmx_spread_phrase(cmx_get_text(model, "spread"), multivariate)
                                 : "");
}

const char *cmx_criterion_of(const cmx_results *results)
{
    const char *name = cmx_get_text(cmx_result(results, "settings"), "criterion");

    return cmx_criterion_titles[cmx_text_lookup(name, cmx_criterion_names, CMX_N_CRITERIA)];
}

static const char *name_of(cmx_pool *pool, const json_t *sample, size_t index, bool lumped)
{
    const json_t *cohort = json_array_get(json_object_get(sample, "cohorts"), index);
    const char *key = json_object_get(cohort, "id")      ? "id"
                      : json_object_get(cohort, "label") ? "label"
                                                         : "name";

    return cmx_name_cohort(pool, cmx_get_text(cohort, key), (int)index, lumped);
}

const char *cmx_cohort_name(cmx_pool *pool, const json_t *sample, size_t index)
{
    const json_t *own = json_array_get(json_object_get(sample, "cohorts"), index);

    return name_of(pool, sample, index, json_is_true(json_object_get(own, "lumped")));
}

const char *cmx_cohort_key(cmx_pool *pool, const json_t *sample, size_t index)
{
    return name_of(pool, sample, index, false);
}

const char *cmx_reliability_phrase(const json_t *cohort)
{
    double chance = cmx_get_number(cohort, "reliability");

    if (json_is_true(json_object_get(cohort, "lumped")))
        return "several ages";
    if (chance >= CMX_LIKELY)
        return "likely";
    return chance >= CMX_DOUBTFUL ? "unsure" : "doubtful";
}

const char *cmx_list_phrase(cmx_pool *pool, const json_t *array)
{
    const char *list = "";

    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);

        list = cmx_text_join(pool, list, ", ",
                             json_is_string(item)
                                 ? json_string_value(item)
                                 : cmx_pool_format(pool, "%.4g", cmx_number_of(item)));
    }
    return list;
}

const char *cmx_prior_phrase(cmx_pool *pool, const json_t *prior)
{
    if (json_is_null(prior))
        return "those of --groups";
    return cmx_pool_format(
        pool,
        "Dirichlet(%s) on the shares; normal on the means, centred on %s with SD "
        "%.4g; and gamma(%s), by shape and rate, on 1/SD²",
        cmx_list_phrase(pool, json_object_get(prior, "weights")),
        cmx_list_phrase(pool, json_object_get(prior, "means")), cmx_get_number(prior, "mean_sd"),
        cmx_list_phrase(pool, json_object_get(prior, "precision")));
}

const char *cmx_noun_of(const cmx_results *results)
{
    const char *noun = cmx_get_text(cmx_result(results, "settings"), "noun");

    return *noun ? noun : "animals";
}

const char *cmx_capital_noun(cmx_pool *pool, const cmx_results *results)
{
    const char *noun = cmx_noun_of(results);

    return cmx_pool_format(pool, "%c%s", toupper((unsigned char)*noun), noun + 1);
}

const char *cmx_groups_of(const cmx_results *results)
{
    return cmx_get_text(cmx_result(results, "settings"), "groups");
}

const char *cmx_spacing_phrase(const cmx_results *results)
{
    static const char *const phrases[CMX_N_SPACINGS] = {[CMX_FREE] = "",
                                                        [CMX_EVEN] = "evenly spaced",
                                                        [CMX_GROWTH] = "on a von Bertalanffy curve",
                                                        [CMX_GEOMETRIC] =
                                                            "in geometric progression"};

    return phrases[cmx_text_lookup(cmx_get_text(cmx_result(results, "settings"), "means"),
                                   cmx_spacing_names, CMX_N_SPACINGS)];
}

json_t *cmx_chooser_of(const cmx_results *results, json_t *sample)
{
    return cmx_result(results, "together") ? cmx_result(results, "together") : sample;
}
