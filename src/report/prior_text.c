#include "report/prior_text.h"

#include "base/text.h"
#include "model/interval.h"
#include "report/json.h"
#include "report/wording.h"

#include <math.h>

static const char *term(cmx_pool *pool, double factor, const char *of)
{
    return factor == 0
               ? ""
               : cmx_pool_format(pool, " %c %g %s", factor < 0 ? '-' : '+', fabs(factor), of);
}

/* "y ~ N(a + b x, SD)", with any further terms. */
static const char *regression(cmx_pool *pool, const json_t *line, const char *y, const char *x,
                              const char *more)
{
    return cmx_pool_format(pool, "%s ~ N(%g%s%s, %g)", y, cmx_number_of(json_array_get(line, 0)),
                           term(pool, cmx_number_of(json_array_get(line, 1)), x), more,
                           cmx_number_of(json_array_get(line, 2)));
}

static const char *regressions(cmx_pool *pool, const json_t *prior)
{
    const char *const rows[][4] = {
        {"first_gap", "log r(1)", "", ""},
        {"next_gap", "log r(j+1)", "log r(j)", ""},
        {"first_cv", "c(1)", "log r(1)", ""},
        {"next_cv", "c(j+1)", "r(j)", term(pool, cmx_get_number(prior, "cv_persistence"), "c(j)")},
        {"first_share", "s(1)", "", ""},
        {"next_share", "s(j+1)", "s(j)", ""}};
    const char *list = "";

    for (size_t i = 0; i < CMX_COUNT(rows); i++)
        list = cmx_text_join(pool, list, "; ",
                             regression(pool, json_object_get(prior, rows[i][0]), rows[i][1],
                                        rows[i][2], rows[i][3]));
    return list;
}

/* "120", or "120 to 250" where the samples differ. */
static const char *span_of(cmx_pool *pool, const cmx_results *results, const char *key,
                           int decimals)
{
    cmx_interval all = {INFINITY, 0};
    const json_t *sample;

    CMX_EACH_SAMPLE (sample, results) {
        double own = cmx_get_number(json_object_get(sample, "groups"), key);

        all = (cmx_interval){fmin(all.lower, own), fmax(all.upper, own)};
    }
    return all.lower < all.upper
               ? cmx_pool_format(pool, "%.*f to %.*f", decimals, all.lower, decimals, all.upper)
               : cmx_pool_format(pool, "%.*f", decimals, all.upper);
}

const char *cmx_group_prior_text(cmx_pool *pool, const cmx_results *results)
{
    const json_t *prior = json_object_get(cmx_result(results, "settings"), "group_prior");

    return cmx_pool_format(
        pool,
        "The prior had no unit, and was estimated from published samples of known %s. With r(j) "
        "the log of the ratio of mean j+1 to mean j, s(j) that of their shares, c(j) the log of a "
        "CV, and N(mean, SD) a normal distribution, it was: %s. The first mean was flat in its "
        "log. With probability %g the sizes were masses, with r and CV three times as large. Each "
        "further group had prior odds of %s, and a further %g%% of %s belonged to no group. Since "
        "real groups follow no family exactly, the likelihood was tempered so that a sample "
        "weighed as %s %s. Numbers of groups were weighed by Laplace's approximation at each "
        "posterior mode, and the mode that agreed best with the posterior draws was reported.",
        cmx_groups_of(results), regressions(pool, prior), cmx_get_number(prior, "masses"),
        span_of(pool, results, "count_odds", 2), 100 * cmx_get_number(prior, "background"),
        cmx_noun_of(results), span_of(pool, results, "weighed_as", 0), cmx_noun_of(results));
}
