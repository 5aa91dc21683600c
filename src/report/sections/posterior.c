#include "report/sections/posterior.h"

#include "report/numbers.h"
#include "report/wording.h"

#include <math.h>
#include <string.h>

static void add_row(cmx_page *page, const char *name, const json_t *summary)
{
    double sd = cmx_get_number(summary, "sd");
    cmx_estimate median = {cmx_get_number(summary, "median"), sd, cmx_get_number(summary, "lower"),
                           cmx_get_number(summary, "upper")};
    /* Two digits of the SD are all that the draws can settle. */
    double scale = 10 * fmin(sd, median.upper - median.lower);

    cmx_cell_add(page, "%s", name);
    cmx_cell_add(page, "%s", cmx_rounded(page, cmx_get_number(summary, "mean"), scale));
    cmx_cell_add(page, "%s", cmx_rounded(page, sd, scale));
    cmx_cell_add(page, "%s", cmx_rounded(page, median.value, scale));
    cmx_cell_add(page, "%s", cmx_interval_text(page, median, scale));
    cmx_cell_add(page, "%s",
                 strncmp(name, "delta", 5) == 0
                     ? cmx_rounded(page, cmx_get_number(summary, "p_negative"), 0.1)
                     : "");
    cmx_cell_add(page, "%s", cmx_rounded(page, cmx_get_number(summary, "rhat"), 0.1));
    cmx_cell_add(
        page, "%s",
        cmx_rounded(page,
                    fmin(cmx_get_number(summary, "ess_bulk"), cmx_get_number(summary, "ess_tail")),
                    100));
}

void cmx_report_posterior(cmx_page *page, const cmx_results *results, const json_t *posterior)
{
    json_t *parameters = json_object_get(posterior, "parameters"), *summary;
    double thin = cmx_get_number(posterior, "thin");
    const char *name;

    fputc('\n', page->out);
    cmx_paragraph(page, "",
                  "Posterior from %g chains of %.0f iterations, less a burn-in of %.0f%s. They "
                  "have %s. Priors: %s.",
                  cmx_get_number(posterior, "chains"), cmx_get_number(posterior, "iterations"),
                  cmx_get_number(posterior, "burn_in"),
                  thin > 1 ? cmx_text(page, ", thinned to 1 in %g", thin) : "",
                  json_is_true(json_object_get(posterior, "converged")) ? "converged"
                                                                        : "NOT converged",
                  cmx_prior_phrase(&page->pool, json_object_get(posterior, "prior")));
    fputc('\n', page->out);
    CMX_TABLE_START(page, "", "Mean", "SD", "Median", cmx_interval_title(page, results), "P(<0)",
                    "R-hat", "ESS");
    json_object_foreach (parameters, name, summary)
        add_row(page, name, summary);
    cmx_table_print(page, 1);
    cmx_paragraph(
        page, "  ", "ESS is the smaller of the bulk and tail effective sizes.%s",
        json_object_get(parameters, "delta_mean2")
            ? " A delta is a cohort's value less the one before. Cohorts are ordered by mean, "
              "so a positive delta_mean is no evidence that two groups exist."
            : "");
}
