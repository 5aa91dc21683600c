#include "report/sections/reading.h"

#include "base/text.h"
#include "report/numbers.h"
#include "report/wording.h"

#include <math.h>
#include <string.h>

static const char *source_phrase(cmx_page *page, const json_t *reading)
{
    double header = cmx_get_number(reading, "header_line");
    const char *sheet = cmx_get_text(reading, "sheet");

    return cmx_text(page, "%s%s",
                    *sheet ? cmx_text(page, "sheet \"%s\"", sheet) : cmx_get_text(reading, "kind"),
                    isnan(header) ? ", no header"
                    : header > 1  ? cmx_text(page, ", header on line %g", header)
                                  : "");
}

static const char *roles_phrase(cmx_page *page, const json_t *reading)
{
    const char *layout = cmx_get_text(reading, "layout"), *count = cmx_get_text(reading, "count");
    const json_t *columns = json_object_get(reading, "columns");
    const char *sizes = cmx_text(page, "column%s %s", cmx_plural((double)json_array_size(columns)),
                                 cmx_list_phrase(&page->pool, columns));
    const char *by = cmx_list_phrase(&page->pool, json_object_get(reading, "by"));
    const char *phrase =
        strcmp(layout, "columns") == 0      ? "each column is a sample of sizes"
        : strcmp(layout, "transposed") == 0 ? "size classes in the header, counts below"
        : strcmp(layout, "wide") == 0
            ? cmx_text(page, "size classes in %s, a column of counts for each sample", sizes)
        : *count ? cmx_text(page, "sizes in %s, counts in %s", sizes, count)
                 : cmx_text(page, "one per row, in %s", sizes);

    return *by ? cmx_text(page, "%s; samples named by %s", phrase, by) : phrase;
}

static const char *classes_phrase(const json_t *reading)
{
    const char *mark = cmx_get_text(reading, "classes");

    if (!*mark)
        return "The classes give their own limits.";
    if (strcmp(mark, "mid") == 0)
        return "Each size is taken as the middle of its class (--classes mid).";
    return strcmp(mark, "lower") == 0 ? "Each size is taken as the lower limit of its class."
                                      : "Each size is taken as the upper limit of its class.";
}

static void add_row(cmx_page *page, const json_t *sample, const char *title, size_t trait)
{
    double least = cmx_get_estimate(sample, "min", trait).value,
           most = cmx_get_estimate(sample, "max", trait).value;
    double width = cmx_get_estimate(sample, "width", trait).value, n = cmx_get_number(sample, "n");

    if (title)
        cmx_cell_add(page, "%s", title);
    cmx_cell_add(page, "%s", cmx_count_text(page, n));
    cmx_cell_add(page, "%s", cmx_count_text(page, cmx_get_number(sample, "missing")));
    cmx_cell_add(
        page, "%s",
        cmx_rounded(page, cmx_get_estimate(sample, "mean", trait).value, (most - least) / 10));
    cmx_cell_add(page, "%s", isnan(least) ? "-" : cmx_text(page, "%g to %g", least, most));
    cmx_cell_add(page, "%s",
                 n == 0         ? "-"
                 : isnan(width) ? "unequal"
                 : width == 0   ? "exact"
                                : cmx_text(page, "%g", width));
}

void cmx_report_reading(cmx_page *page, const cmx_results *results)
{
    const json_t *reading = cmx_result(results, "reading"), *sample;
    const json_t *columns = json_object_get(reading, "columns");
    bool multivariate = results->is_multivariate;
    bool named = *cmx_get_text(cmx_sample_at(results, 0), "name");

    cmx_paragraph(page, "", "Read %s (%s): %s. %s", cmx_get_text(reading, "file"),
                  source_phrase(page, reading), roles_phrase(page, reading),
                  multivariate ? "" : classes_phrase(reading));
    fputc('\n', page->out);
    CMX_TABLE_START(page,
                    named          ? "Sample"
                    : multivariate ? "Trait"
                                   : NULL,
                    cmx_capital_noun(&page->pool, results), "Missing", "Mean", "Sizes", "Step");
    CMX_EACH_SAMPLE (sample, results) {
        const char *name = cmx_get_text(sample, "name");

        for (size_t t = 0; multivariate && t < json_array_size(columns); t++)
            add_row(page, sample,
                    cmx_text_join(&page->pool, name, ": ",
                                  json_string_value(json_array_get(columns, t))),
                    t);
        if (!multivariate)
            add_row(page, sample, named ? name : NULL, 0);
    }
    cmx_table_print(page, named || multivariate);
    if (json_array_size(json_object_get(reading, "notes")) > 0)
        fputc('\n', page->out);
}
