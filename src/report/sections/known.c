#include "report/sections/known.h"

#include <math.h>

#include "base/text.h"
#include "report/json.h"
#include "report/numbers.h"
#include "report/wording.h"

/* A larger table would not fit the page. The JSON has it. */
enum { MOST_CONFUSED = 8 };

static void write_confusion(cmx_page *page, const json_t *sample)
{
    const char *headings[MOST_CONFUSED + 3] = {"Known, assigned to"};
    size_t n = 1;
    double elsewhere = 0;
    const json_t *row, *count;

    CMX_EACH (row, sample, "confusion") {
        headings[n++] = cmx_get_text(row, "label");
        elsewhere += cmx_get_number(row, "elsewhere");
    }
    headings[n++] = elsewhere > 0 ? "others" : NULL;
    headings[n++] = "Right";
    cmx_table_start(page, headings, n);
    CMX_EACH (row, sample, "confusion") {
        double all = cmx_get_number(row, "elsewhere");

        cmx_cell_add(page, "%s", cmx_get_text(row, "label"));
        CMX_EACH (count, row, "assigned") {
            cmx_cell_add(page, "%s", cmx_count_text(page, cmx_number_of(count)));
            all += cmx_number_of(count);
        }
        if (elsewhere > 0)
            cmx_cell_add(page, "%s", cmx_count_text(page, cmx_get_number(row, "elsewhere")));
        cmx_cell_add(
            page, "%.1f%%",
            100 * cmx_number_of(json_array_get(json_object_get(row, "assigned"), row_index)) / all);
    }
    cmx_table_print(page, 1);
    fputc('\n', page->out);
}

static void write_design(cmx_page *page, const cmx_results *results, const json_t *sample)
{
    const json_t *known = json_object_get(sample, "known"), *cohort;
    const char *count = cmx_count_text(page, cmx_get_number(known, "count")), *others = "";

    if (json_is_true(json_object_get(known, "keyed")))
        cmx_paragraph(page, "",
                      "The shares come from an age-length key, which follows the %s aged %s and "
                      "leans on the fit where they are few.",
                      count, cmx_noun_of(results));
    CMX_EACH (cohort, sample, "cohorts")
        if (json_object_get(cohort, "fitted_weight"))
            others = cmx_text_join(&page->pool, others, ", ",
                                   cmx_text(page, "%.1f%% %s",
                                            100 * cmx_get_number(cohort, "fitted_weight"),
                                            cmx_cohort_name(&page->pool, sample, cohort_index)));
    if (*others && cmx_text_is(cmx_get_text(known, "by"), "group"))
        cmx_paragraph(
            page, "",
            "The shares include the %s known %s, which were chosen by group. If those were added "
            "to the sample and not drawn from it, use the shares among the rest: %s.",
            count, cmx_noun_of(results), others);
}

void cmx_report_known(cmx_page *page, const cmx_results *results, const json_t *sample)
{
    size_t groups = json_array_size(json_object_get(sample, "confusion"));

    write_design(page, results, sample);
    if (groups > 0)
        cmx_paragraph(page, "", "Known %s assigned rightly, by cross-validation: %.1f%%.",
                      cmx_noun_of(results), 100 * cmx_get_number(sample, "cross_validated"));
    if (groups > 0 && groups <= MOST_CONFUSED)
        write_confusion(page, sample);
}

/* Of `function` less `base`, which may be NULL. */
static double slope_of(const json_t *function, const json_t *base, size_t t)
{
    return json_number_value(json_array_get(json_object_get(function, "slopes"), t)) -
           json_number_value(json_array_get(json_object_get(base, "slopes"), t));
}

static const char *equation(cmx_page *page, const cmx_results *results, const json_t *function,
                            const json_t *base, bool logs)
{
    const char *text = cmx_text(page, "%.6g",
                                cmx_get_number(function, "constant") -
                                    (base ? cmx_get_number(base, "constant") : 0));
    const json_t *trait;

    CMX_EACH (trait, cmx_result(results, "reading"), "columns") {
        double slope = slope_of(function, base, trait_index);

        text = cmx_text(page, "%s %c %.6g %s%s%s", text, slope < 0 ? '-' : '+', fabs(slope),
                        logs ? "ln(" : "", json_string_value(trait), logs ? ")" : "");
    }
    return text;
}

void cmx_report_discriminant(cmx_page *page, const cmx_results *results, const json_t *sample)
{
    const json_t *found = json_object_get(sample, "discriminant"),
                 *scores = json_object_get(found, "scores"), *score;
    bool logs = json_is_true(json_object_get(found, "logs")),
         is_pair = json_array_size(scores) == 2;
    bool is_exact = cmx_text_is(cmx_get_text(json_object_get(sample, "model"), "spread"), "equal");

    if (!found)
        return;
    if (is_pair)
        cmx_paragraph(page, "", "Discriminant: above 0 suggests %s, and below 0 %s.",
                      cmx_cohort_name(&page->pool, sample, 1),
                      cmx_cohort_name(&page->pool, sample, 0));
    else
        cmx_paragraph(page, "", "Discriminant: the highest score gives the group.");
    CMX_EACH (score, found, "scores")
        if (!is_pair || score_index == 1)
            cmx_paragraph(
                page, is_pair ? "  D = " : "  ", "%s%s",
                is_pair
                    ? ""
                    : cmx_text(page,
                               "Score of %s = ", cmx_cohort_name(&page->pool, sample, score_index)),
                equation(page, results, score, is_pair ? json_array_get(scores, 0) : NULL, logs));
    if (sample == cmx_result(results, "together"))
        cmx_paragraph(page, "  ",
                      "The constant is for the overall shares. Each sample's animals are assigned "
                      "by its own, which the JSON has.");
    if (!is_exact)
        cmx_paragraph(page, "  ",
                      "This pools the covariances, so it only approaches the fit's own rule. With "
                      "--spread equal the two are one.");
    fputc('\n', page->out);
}
