#include "report/sections/growth.h"

#include "report/json.h"
#include "report/numbers.h"
#include "report/wording.h"

#include <math.h>

static void write_curve(cmx_page *page, const json_t *growth)
{
    cmx_estimate linf = cmx_get_estimate(growth, "linf", 0), k = cmx_get_estimate(growth, "k", 0);

    if (isfinite(linf.value + k.value))
        cmx_paragraph(page, "",
                      "Growth: Linf %s (%s), K %.3f (%s) per step from one cohort to the next.",
                      cmx_rounded(page, linf.value, linf.value / 10),
                      cmx_interval_text(page, linf, linf.value / 10), k.value,
                      cmx_interval_text(page, k, 0.1));
    else
        cmx_paragraph(page, "",
                      "Growth: the means coincide, so they give no curve. Check any --fix values.");
}

static void write_moults(cmx_page *page, const json_t *sample)
{
    const json_t *cohort;

    fputc('\n', page->out);
    CMX_TABLE_START(page, "Moult", "Growth ratio", "Crosby's index");
    CMX_EACH (cohort, sample, "cohorts")
        if (cohort_index > 0) {
            cmx_cell_add(page, "%s to %s", cmx_cohort_name(&page->pool, sample, cohort_index - 1),
                         cmx_cohort_name(&page->pool, sample, cohort_index));
            cmx_cell_add(page, "%.3f", cmx_get_number(cohort, "growth_ratio"));
            cmx_cell_add(page, "%s",
                         cohort_index > 1
                             ? cmx_text(page, "%+.1f%%", 100 * cmx_get_number(cohort, "crosby"))
                             : "");
        }
    cmx_table_print(page, 1);
    cmx_paragraph(page, "  ",
                  "Crosby's index is the change in the ratio. Beyond 10%%, look for a missing "
                  "instar, or a false one.");
    fputc('\n', page->out);
}

void cmx_report_growth(cmx_page *page, const cmx_results *results, const json_t *sample)
{
    const json_t *growth = json_object_get(sample, "growth");
    cmx_estimate ratio = cmx_get_estimate(growth, "ratio", 0);

    if (json_object_get(growth, "linf"))
        write_curve(page, growth);
    if (isnan(ratio.value))
        return;
    cmx_paragraph(page, "", "Dyar's ratio, of each mean to the last: %.3f (%s).", ratio.value,
                  cmx_interval_text(page, ratio, 0.1));
    if (!*cmx_spacing_phrase(results) && json_array_size(json_object_get(sample, "cohorts")) > 2)
        write_moults(page, sample);
}
