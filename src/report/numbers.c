#include "report/numbers.h"

#include <math.h>

const char *cmx_interval_text(cmx_page *page, cmx_estimate estimate, double scale)
{
    if (estimate.se == 0)
        return "fixed";
    if (isnan(estimate.lower + estimate.upper))
        return "-";
    return cmx_text(page, "%s to %s", cmx_rounded(page, estimate.lower, scale),
                    cmx_rounded(page, estimate.upper, scale));
}

const char *cmx_interval_title(cmx_page *page, const cmx_results *results)
{
    return cmx_text(page, "%g%% interval",
                    100 * cmx_get_number(cmx_result(results, "settings"), "level"));
}

double cmx_least_sd(const json_t *sample, size_t trait)
{
    const json_t *cohort;
    double least = INFINITY;

    CMX_EACH (cohort, sample, "cohorts")
        least = fmin(least, cmx_get_estimate(cohort, "sd", trait).value);
    return least;
}

const char *cmx_count_text(cmx_page *page, double count)
{
    if (count >= 100)
        return cmx_text(page, "%.0f", count);
    if (count >= 1 && count != rint(count))
        return cmx_text(page, "%.1f", count);
    return cmx_text(page, "%.2g", count);
}

const char *cmx_p_text(cmx_page *page, double p)
{
    return p < 0.001 ? "< 0.001" : cmx_text(page, "= %.2g", p);
}
