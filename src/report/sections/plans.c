#include "report/sections/plans.h"

#include "report/json.h"
#include "report/numbers.h"
#include "report/wording.h"

#include <math.h>
#include <string.h>

static const char *margin(cmx_page *page, const json_t *cohort, const char *key, double factor,
                          const char *unit)
{
    double half = factor * cmx_get_number(cohort, key) / 2;

    return half > 0 ? cmx_text(page, "± %s%s", cmx_rounded(page, half, 10 * half), unit) : "-";
}

static void add_rows(cmx_page *page, const json_t *plan)
{
    static const char *const outcomes[] = {"fewer", "right_count", "more"};
    const json_t *cohort;

    CMX_EACH (cohort, plan, "cohorts") {
        if (cohort_index > 0 && isnan(cmx_get_number(cohort, "mean_width")))
            break;
        cmx_cell_add(page, "%s",
                     cohort_index ? "" : cmx_count_text(page, cmx_get_number(plan, "animals")));
        for (size_t i = 0; i < CMX_COUNT(outcomes); i++)
            cmx_cell_add(page, "%s",
                         cohort_index
                             ? ""
                             : cmx_text(page, "%.0f%%", 100 * cmx_get_number(plan, outcomes[i])));
        cmx_cell_add(page, "%s", cmx_get_text(cohort, "label"));
        cmx_cell_add(page, "%s", margin(page, cohort, "weight_width", 100, "%"));
        cmx_cell_add(page, "%s", margin(page, cohort, "mean_width", 1, ""));
        cmx_cell_add(page, "%s", margin(page, cohort, "sd_width", 1, ""));
    }
}

bool cmx_write_plans(FILE *out, const cmx_results *results)
{
    const json_t *settings = cmx_result(results, "settings"), *plan;
    const char *sample = NULL;
    cmx_page page = {.out = out};

    cmx_paragraph(
        &page, "",
        "If the saved fit is true, this is how often BIC would find its number of cohorts, in "
        "%g simulated samples of each size, and the usual reach of the %g%% intervals when it "
        "does. Real %s follow no model exactly, so measure more than this.",
        cmx_get_number(settings, "trials"), 100 * cmx_get_number(settings, "level"),
        cmx_noun_of(results));
    CMX_EACH (plan, results->head, "plans") {
        if (!sample || strcmp(sample, cmx_get_text(plan, "sample")) != 0) {
            cmx_table_print(&page, 0);
            fputc('\n', out);
            sample = cmx_get_text(plan, "sample");
            if (*sample)
                cmx_paragraph(&page, "== ", "%s", sample);
            CMX_TABLE_START(&page, cmx_capital_noun(&page.pool, results), "Too few", "Right",
                            "Too many", "Cohort", "Share", "Mean", "SD");
        }
        add_rows(&page, plan);
    }
    cmx_table_print(&page, 0);

    bool whole = !page.pool.failed;
    cmx_pool_free(&page.pool);
    return whole;
}
