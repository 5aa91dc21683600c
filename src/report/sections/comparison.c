#include "report/sections/comparison.h"

#include <math.h>

#include "report/json.h"
#include "report/numbers.h"
#include "report/wording.h"

/* Returns whether any came from a key. */
static bool write_shares(cmx_page *page, const cmx_results *results)
{
    bool keyed = false;
    const json_t *sample, *cohort;

    CMX_TABLE_START(page, "Sample", "Cohort", "Share", cmx_interval_title(page, results), "Number");
    CMX_EACH_SAMPLE (sample, results)
        CMX_EACH (cohort, sample, "cohorts") {
            cmx_estimate share = cmx_scaled_estimate(cmx_get_estimate(cohort, "weight", 0), 100);

            keyed |= json_is_true(json_object_get(json_object_get(sample, "known"), "keyed"));
            cmx_cell_add(page, "%s", cohort_index ? "" : cmx_get_text(sample, "name"));
            cmx_cell_add(page, "%s", cmx_cohort_name(&page->pool, sample, cohort_index));
            cmx_cell_add(page, "%.1f%%", share.value);
            cmx_cell_add(page, "%s", cmx_interval_text(page, share, 10));
            cmx_cell_add(page, "%.1f", cmx_get_number(cohort, "count"));
        }
    cmx_table_print(page, 2);
    return keyed;
}

static void write_test(cmx_page *page, const char *question, const json_t *test)
{
    double correction = cmx_get_number(test, "correction");

    if (!isnan(cmx_get_number(test, "p")))
        cmx_paragraph(
            page, "", "Test of %s: G² %.2f on %g df%s, p %s.", question, cmx_get_number(test, "g2"),
            cmx_get_number(test, "df"),
            correction > 1.05
                ? cmx_text(page, ", divided by %.3g for scatter or small counts", correction)
                : "",
            cmx_p_text(page, cmx_get_number(test, "p")));
}

void cmx_report_comparison(cmx_page *page, const cmx_results *results)
{
    const json_t *comparison = cmx_result(results, "comparison"),
                 *means = json_object_get(comparison, "means");

    fputc('\n', page->out);
    cmx_heading_line(page, "Each sample");
    bool keyed = write_shares(page, results);
    fputc('\n', page->out);
    if (keyed)
        cmx_paragraph(page, "", "Where %s were aged, the shares come from an age-length key.",
                      cmx_noun_of(results));
    write_test(page, "equal shares", comparison);
    write_test(page, "equal means", means);
    if (cmx_get_number(means, "p") < 0.01)
        cmx_paragraph(page, "", "%s",
                      cmx_get_number(comparison, "df") == 0
                          ? "The sizes differ between the samples. If that is from their shares of "
                            "two groups, add -k 2."
                          : "The cohorts themselves differ between the samples, which can pass for "
                            "a difference in shares. Compare the fits without --together.");
}
