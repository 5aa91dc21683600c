#include "report/report.h"

#include "report/json.h"
#include "report/sections/fit.h"
#include "report/sections/posterior.h"
#include "report/sections/reading.h"
#include "report/sections/series.h"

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
    if (json_object_get(sample, "posterior"))
        cmx_report_posterior(&page, results, json_object_get(sample, "posterior"));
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
