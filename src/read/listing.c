#include "read/listing.h"

#include "base/text.h"
#include "read/values/dates.h"
#include "read/values/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Parts `first` up to, but without, `end` of the samples' keys. */
typedef struct {
    size_t first, end;
} part_span;

static const char *skip_parts(const char *key, size_t parts)
{
    for (; parts > 0 && *key; parts--) {
        key += strcspn(key, CMX_KEY_SEPARATOR);
        key += *key != '\0';
    }
    return key;
}

static const char *parts_of(cmx_pool *pool, const char *key, size_t first, size_t end)
{
    const char *from = skip_parts(key, first), *to = skip_parts(key, end);

    return cmx_pool_format(pool, "%.*s", (int)(to - from) - (to > from && *to), from);
}

/* Year and month may be columns of their own, but 1984 and sex 2 are not February. */
static bool may_be_date(const cmx_records *records, part_span span)
{
    const cmx_columns *by = &records->roles.by;
    bool has_month = span.end - span.first == 1;

    for (size_t part = span.first; part < span.end && part < by->n; part++)
        has_month |= cmx_names_month(records->table.columns[by->at[part]].name);
    return has_month;
}

static void set_dates(cmx_dataset *dataset, part_span span, size_t n_parts, const double *years)
{
    cmx_pool *pool = &dataset->records.table.pool;

    for (size_t i = 0; i < dataset->n; i++) {
        const char *key = dataset->records.samples.keys[i];
        const char *after = parts_of(pool, key, span.end, n_parts);
        const char *before = parts_of(pool, key, 0, span.first);

        dataset->entries[i].date = years[i];
        dataset->entries[i].series = cmx_key_text(
            pool, *after ? cmx_text_join(pool, before, CMX_KEY_SEPARATOR, after) : before);
    }
}

/* Takes the longest, and then the last, run of parts that is a date in every name. */
static cmx_dating find_dates(cmx_dataset *dataset, const char *format, cmx_pool *scratch)
{
    const cmx_records *records = &dataset->records;
    size_t n_parts = records->roles.by.n +
                     (records->roles.layout == CMX_WIDE || records->roles.layout == CMX_COLUMNS
                          ? 1U + records->table.has_tiers
                          : 0);
    const char **texts = cmx_pool_alloc(scratch, dataset->n, sizeof *texts);
    double *years = cmx_pool_alloc(scratch, dataset->n, sizeof *years);

    for (size_t length = n_parts < 3 ? n_parts : 3; texts && years && length > 0; length--)
        for (part_span span = {n_parts - length, n_parts}; span.end >= length;
             span.first--, span.end--) {
            if (!may_be_date(records, span))
                continue;
            for (size_t i = 0; i < dataset->n; i++)
                texts[i] = parts_of(scratch, records->samples.keys[i], span.first, span.end);

            cmx_dating dating = cmx_read_dates(texts, dataset->n, format, years);
            if (dating != CMX_UNDATED) {
                set_dates(dataset, span, n_parts, years);
                return dating;
            }
        }
    return CMX_UNDATED;
}

static int compare_naturally(const char *a, const char *b)
{
    cmx_number x, y;

    if (cmx_parse_number(a, 0, &x) && cmx_parse_number(b, 0, &y) && x.value != y.value)
        return x.value < y.value ? -1 : 1;
    return cmx_text_compare(a, b);
}

static int compare_entries(const void *left, const void *right)
{
    const cmx_entry *a = left, *b = right;
    int order = compare_naturally(a->series, b->series);

    if (order == 0)
        order = (a->date > b->date) - (a->date < b->date);
    return order ? order : compare_naturally(a->name, b->name);
}

static cmx_status check_dating(cmx_dataset *dataset, const cmx_read_options *options,
                               cmx_dating dating, cmx_error *err)
{
    cmx_table *table = &dataset->records.table;
    const char *file = table->source.file, *example = dataset->entries[0].name;

    static const char *const doubts[CMX_N_DATINGS][2] = {
        [CMX_DAY_OR_MONTH_FIRST] = {"day first or month first", "dmy or --date-format mdy"},
        [CMX_DAY_OR_MONTH_LAST] = {"year, month, day or year, day, month",
                                   "ymd or --date-format ydm"},
        [CMX_MONTH_OR_DECIMAL] = {"months or tenths of a year", "%Y.%m or --date-format decimal"},
        [CMX_YEAR_OR_DAY] = {
            "a month with its year or with a day",
            "'%b %y' for years, with your own mark between; or write the years in full"}};

    if (cmx_is_doubtful(dating) && options->needs_dates)
        return cmx_fail(err, CMX_ERR_INPUT,
                        "%s: dates such as %s could be %s. Add --date-format %s.", file, example,
                        doubts[dating][0], doubts[dating][1]);
    if (cmx_is_doubtful(dating))
        cmx_note(&table->notes, &table->pool,
                 "Dates such as %s could be %s, so the samples keep the file's order. To sort them "
                 "add --date-format %s.",
                 example, doubts[dating][0], doubts[dating][1]);
    if (dating == CMX_DATED || !(options->needs_dates || options->date_format))
        return CMX_OK;
    if (!*example)
        return cmx_fail(err, CMX_ERR_INPUT,
                        "%s was read as one sample with no date. Name the column of dates with "
                        "--by, or add --layout wide if each date is a column.",
                        file);
    return cmx_fail(err, CMX_ERR_INPUT,
                    "%s: the samples' names, from \"%.60s\" to \"%.60s\", are not all dates with a "
                    "year%s. Write them as 2021-05-13, or give their form, such as --date-format "
                    "'%%d/%%m/%%Y'.",
                    file, example, dataset->entries[dataset->n - 1].name,
                    options->date_format ? " in that --date-format" : "");
}

cmx_status cmx_list_samples(cmx_dataset *dataset, const cmx_read_options *options, cmx_error *err)
{
    cmx_pool scratch = {0}, *pool = &dataset->records.table.pool;
    size_t n_by = dataset->records.roles.by.n;

    for (size_t i = 0; i < dataset->n; i++) {
        cmx_entry *entry = &dataset->entries[i];

        entry->name = cmx_key_text(pool, dataset->records.samples.keys[i]);
        entry->by = cmx_pool_alloc(pool, n_by, sizeof *entry->by);
        for (size_t part = 0; entry->by && part < n_by; part++)
            entry->by[part] = parts_of(pool, dataset->records.samples.keys[i], part, part + 1);
        entry->series = entry->name;
        entry->date = NAN;
        entry->number = i;
    }
    cmx_dating dating = find_dates(dataset, options->date_format, &scratch);
    cmx_status status =
        scratch.failed ? cmx_no_memory(err) : check_dating(dataset, options, dating, err);
    cmx_pool_free(&scratch);

    for (size_t i = 0; cmx_is_doubtful(dating) && i < dataset->n; i++)
        dataset->entries[i].date = NAN;
    if (!cmx_is_doubtful(dating))
        qsort(dataset->entries, dataset->n, sizeof *dataset->entries, compare_entries);
    return status;
}
