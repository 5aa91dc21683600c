#include "report/remarks.h"

#include "base/text.h"
#include "report/json.h"

/* Two samples may each have their own say. Of more, only so many are named. */
enum { LEAST_SHARING = 3, MOST_NAMED = 12 };

const cmx_remark_kind cmx_remark_kinds[2] = {{"note", "Note: ", "notes", "note_codes"},
                                             {"warning", "Warning: ", "warnings", "warning_codes"}};

static void write_sentence(cmx_page *page, const char *lead, const char *about, const char *text)
{
    cmx_paragraph(page, lead, "%s%s%s", about, *about ? ": " : "", text);
}

void cmx_write_sentences(cmx_page *page, const char *lead, const char *about, const json_t *object,
                         const char *key)
{
    const json_t *line;

    CMX_EACH (line, object, key)
        write_sentence(page, lead, about, json_string_value(line));
}

static bool add_sharer(json_t *shared, const char *code, size_t sample)
{
    if (!json_object_get(shared, code) && json_object_set_new(shared, code, json_array()) != 0)
        return false;

    json_t *list = json_object_get(shared, code);
    bool is_listed =
        cmx_number_of(json_array_get(list, json_array_size(list) - 1)) == (double)sample;
    return is_listed || json_array_append_new(list, json_integer((json_int_t)sample)) == 0;
}

json_t *cmx_shared_remarks(const cmx_results *results)
{
    json_t *shared = json_object(), *list;
    const json_t *sample, *code;
    const char *key;
    void *next;
    bool whole = shared != NULL;

    CMX_EACH_SAMPLE (sample, results)
        for (size_t kind = 0; kind < CMX_COUNT(cmx_remark_kinds); kind++)
            CMX_EACH (code, sample, cmx_remark_kinds[kind].codes)
                whole = whole && add_sharer(shared, json_string_value(code), sample_index);
    if (!whole) {
        json_decref(shared);
        return NULL;
    }
    json_object_foreach_safe (shared, next, key, list)
        if (json_array_size(list) < LEAST_SHARING)
            json_object_del(shared, key);
    return shared;
}

void cmx_write_own_remarks(cmx_page *page, const json_t *sample, const json_t *shared,
                           const char *about, bool gap)
{
    const json_t *text;

    if (*cmx_get_text(sample, "message"))
        write_sentence(page, "Not fitted: ", about, cmx_get_text(sample, "message"));
    for (const cmx_remark_kind *kind = cmx_remark_kinds; kind < cmx_remark_kinds + 2; kind++)
        CMX_EACH (text, sample, kind->texts) {
            const json_t *code = json_array_get(json_object_get(sample, kind->codes), text_index);

            if (json_object_get(shared, json_string_value(code)))
                continue;
            if (gap)
                fputc('\n', page->out);
            gap = false;
            write_sentence(page, kind->lead, about, json_string_value(text));
        }
}

/* A sample's first sentence with this code, and its lead. */
static const char *sentence_of(const json_t *sample, const char *code, const char **lead)
{
    const json_t *own;

    for (const cmx_remark_kind *kind = cmx_remark_kinds; kind < cmx_remark_kinds + 2; kind++)
        CMX_EACH (own, sample, kind->codes)
            if (cmx_text_is(json_string_value(own), code)) {
                *lead = kind->lead;
                return json_string_value(
                    json_array_get(json_object_get(sample, kind->texts), own_index));
            }
    return "";
}

static void write_shared(cmx_page *page, const cmx_results *results, const json_t *shared,
                         const char *code)
{
    const json_t *number;
    size_t n = json_array_size(json_object_get(shared, code));
    const char *names = "", *first = "", *first_name = "", *lead = "";
    bool alike = true;

    CMX_EACH (number, shared, code) {
        const json_t *sample = cmx_sample_at(results, (size_t)json_integer_value(number));
        const char *text = sentence_of(sample, code, &lead);

        if (number_index == 0) {
            first = cmx_text(page, "%s", text);
            first_name = cmx_text(page, "%s", cmx_get_text(sample, "name"));
        }
        alike &= cmx_text_is(text, first);
        if (number_index >= MOST_NAMED && !alike)
            break;
        if (number_index < MOST_NAMED)
            names = cmx_text_join(&page->pool, names, ", ", cmx_get_text(sample, "name"));
    }
    if (n > MOST_NAMED)
        names = cmx_text(page, "%s and %zu more", names, n - MOST_NAMED);

    const char *who = n == results->n ? cmx_text(page, "In all %zu samples", n)
                                      : cmx_text(page, "In %zu samples (%s)", n, names);
    if (alike)
        write_sentence(page, lead, who, first);
    else
        cmx_paragraph(page, lead, "%s, as in %s: %s (warnings.csv, from --out, has each.)", who,
                      first_name, first);
}

void cmx_write_shared_remarks(cmx_page *page, const cmx_results *results, json_t *shared)
{
    json_t *list;
    const char *code;

    json_object_foreach (shared, code, list)
        write_shared(page, results, shared, code);
}
