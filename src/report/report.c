#include "report/report.h"

#include "report/sections.h"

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

const char *cmx_interval_title(cmx_page *page, const json_t *results)
{
    return cmx_text(page, "%g%% interval",
                    100 * cmx_get_number(json_object_get(results, "settings"), "level"));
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
    return cmx_text(page,
                    count >= 100                         ? "%.0f"
                    : count >= 1 && count != rint(count) ? "%.1f"
                                                         : "%.2g",
                    count);
}

static void write_list(cmx_page *page, const char *lead, const char *about, const json_t *object,
                       const char *key)
{
    const json_t *line;

    CMX_EACH (line, object, key)
        cmx_paragraph(page, lead, "%s%s%s", about, *about ? ": " : "", json_string_value(line));
}

static void write_sample_warnings(cmx_page *page, const json_t *sample, const char *about)
{
    if (*cmx_get_text(sample, "message"))
        cmx_paragraph(page, "Not fitted: ", "%s%s%s", about, *about ? ": " : "",
                      cmx_get_text(sample, "message"));
    write_list(page, "Note: ", about, sample, "notes");
    write_list(page, "Warning: ", about, sample, "warnings");
}

static void write_all_warnings(cmx_page *page, const json_t *results)
{
    const json_t *item;

    CMX_EACH (item, results, "series")
        write_list(page, "Warning: ", cmx_get_text(item, "name"), json_object_get(item, "growth"),
                   "warnings");
    CMX_EACH (item, results, "samples")
        if (json_object_get(results, "settings"))
            write_sample_warnings(page, item, cmx_get_text(item, "name"));
}

static bool finish(cmx_page *page)
{
    bool whole = !page->pool.failed;

    cmx_pool_free(&page->pool);
    return whole;
}

bool cmx_write_warnings(FILE *out, const json_t *results)
{
    cmx_page page = {.out = out};

    write_list(&page, "Note: ", "", json_object_get(results, "reading"), "notes");
    write_all_warnings(&page, results);
    return finish(&page);
}

static bool write_sample(FILE *out, const json_t *results, const json_t *sample)
{
    cmx_page page = {.out = out};

    fputc('\n', out);
    if (*cmx_get_text(sample, "name"))
        cmx_paragraph(&page, "== ", "%s", cmx_get_text(sample, "name"));
    if (json_object_get(sample, "model"))
        cmx_report_fit(&page, results, sample);
    if (json_array_size(json_object_get(sample, "warnings")) +
            json_array_size(json_object_get(sample, "notes")) >
        0)
        fputc('\n', out);
    write_sample_warnings(&page, sample, "");
    return finish(&page);
}

bool cmx_write_report(FILE *out, const json_t *results)
{
    cmx_page page = {.out = out};
    const json_t *item;

    cmx_report_reading(&page, results);
    write_list(&page, "Note: ", "", json_object_get(results, "reading"), "notes");
    if (json_object_get(results, "series")) {
        CMX_EACH (item, results, "series")
            cmx_report_series(&page, results, item);
        fputc('\n', out);
        write_all_warnings(&page, results);
    } else if (json_object_get(results, "settings")) {
        CMX_EACH (item, results, "samples")
            page.pool.failed |= !write_sample(out, results, item);
    }
    return finish(&page);
}
