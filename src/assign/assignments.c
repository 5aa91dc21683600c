#include "assign/assignments.h"

#include "base/text.h"
#include "base/vector.h"
#include "read/samples/classes.h"
#include "report/csv_out.h"

#include <math.h>
#include <string.h>

enum { PROBABILITY_DIGITS = 6, MOST_CACHED = 1 << 16 };

/* One class's answer, worked out once however many rows share it. */
typedef struct {
    const char *cohort, *probabilities;
} verdict;

typedef struct {
    const cmx_entry *entry;
    const cmx_saved_sample *fit; /* or NULL */
    verdict *verdicts;           /* per class; NULL where there are too many to keep */
} target;

typedef struct {
    cmx_csv csv;
    cmx_dataset *dataset;
    const cmx_saved *saved;
    const cmx_read_options *options;
    target *targets; /* by the samples' numbers in the records */
    char probabilities[CMX_MAX_COHORTS * (PROBABILITY_DIGITS + 3) + 1];
    cmx_pool pool;
} writer;

/* As "%.6f" would, in a tenth of the time. */
static char *put_probability(char *at, double probability)
{
    long digits = lrint(probability * 1e6);

    for (int place = PROBABILITY_DIGITS + 1; place > 1; place--, digits /= 10)
        at[place] = (char)('0' + digits % 10);
    at[0] = (char)('0' + digits);
    at[1] = '.';
    return at + PROBABILITY_DIGITS + 2;
}

/* `membership` is NULL for a row that cannot be assigned. */
static verdict judge(writer *w, const cmx_saved_sample *fit, const double *membership)
{
    char *at = w->probabilities;

    for (int j = 0; j < w->saved->most_cohorts; j++) {
        if (j > 0)
            *at++ = ',';
        if (membership && j < fit->k)
            at = put_probability(at, membership[j]);
    }
    *at = '\0';

    int likeliest = membership ? cmx_largest(membership, fit->k) : 0;
    bool decided = membership && !(membership[likeliest] < w->saved->min_probability);
    return (verdict){decided ? fit->names[likeliest] : "", w->probabilities};
}

static cmx_interval limits_of(const writer *w, const target *t, const cmx_class *c,
                              const cmx_size *size)
{
    const cmx_read_options *options = w->options;
    bool uses_saved_width = options->for_saved_model && !options->has_width &&
                            size->form == CMX_NUMBER && !cmx_class_is_open(c) &&
                            !(isnan(t->fit->width) && w->dataset->counted);
    if (!uses_saved_width)
        return (cmx_interval){c->lower, c->upper};

    double width = t->fit->width > 0 ? t->fit->width : 0,
           lower = c->value - cmx_share_below(options->mark) * width;
    return (cmx_interval){lower, lower + width};
}

static verdict verdict_for(writer *w, const cmx_record *record)
{
    const target *t = record->sample == CMX_NO_SAMPLE ? NULL : &w->targets[record->sample];
    double membership[CMX_MAX_COHORTS];
    if (!t || !t->fit || record->size.form == CMX_NO_SIZE)
        return judge(w, NULL, NULL);
    if (t->fit->groups)
        return judge(w, t->fit,
                     cmx_group_membership(t->fit->groups, record->traits, membership) ? membership
                                                                                      : NULL);

    const cmx_class *c = cmx_class_of(&t->entry->sizes, &record->size);
    verdict *kept = t->verdicts ? &t->verdicts[c - t->entry->sizes.classes] : NULL;
    if (kept && kept->cohort)
        return *kept;

    cmx_interval limits = limits_of(w, t, c, &record->size);
    verdict found = judge(
        w, t->fit,
        cmx_saved_membership(t->fit, limits.lower, limits.upper, membership) ? membership : NULL);
    if (kept)
        *kept = (verdict){found.cohort, cmx_pool_format(&w->pool, "%s", found.probabilities)};
    return found;
}

/* A number with a decimal comma or with thousands separators would be text to R. */
static void write_cell(writer *w, const char *cell, const cmx_column *column)
{
    const char *odd = cell + strspn(cell, "0123456789-");
    bool plain =
        !*odd || (*odd == '.' && column->decimal != ',' && !odd[1 + strspn(odd + 1, "0123456789")]);
    cmx_number number;

    if (!plain && cmx_column_is_numeric(column) &&
        cmx_parse_number(cell, column->decimal, &number) && (!number.doubtful || column->decimal) &&
        !strpbrk(cell, "%eE")) {
        cmx_csv_raw(&w->csv, "");
        fprintf(w->csv.out, "%.15g", number.value);
    } else {
        cmx_csv_text(&w->csv, cell);
    }
}

static void write_long_form(writer *w, const cmx_record *record)
{
    const cmx_roles *roles = &w->dataset->records.roles;

    cmx_csv_text(&w->csv, w->targets[record->sample].entry->name);
    if (roles->has_limits) {
        cmx_csv_number(&w->csv, record->size.lower);
        cmx_csv_number(&w->csv, record->size.upper);
    } else if (record->size.form == CMX_NUMBER) {
        cmx_csv_number(&w->csv, record->size.lower);
    } else {
        cmx_csv_text(&w->csv, record->text);
    }
    if (roles->layout != CMX_COLUMNS)
        cmx_csv_number(&w->csv, record->count);
}

static cmx_status write_record(void *context, const cmx_record *record, cmx_error *err)
{
    writer *w = context;
    const cmx_table *table = &w->dataset->records.table;

    if (record->sample != CMX_NO_SAMPLE && record->sample >= w->dataset->n)
        return cmx_fail(err, CMX_ERR_INPUT, "%s changed while it was being read.",
                        table->source.file);
    if (w->dataset->records.roles.layout == CMX_LONG)
        for (size_t c = 0; c < table->n_columns; c++)
            write_cell(w, cmx_cell(record->row, c), &table->columns[c]);
    else if (record->sample != CMX_NO_SAMPLE &&
             (record->size.form != CMX_NO_SIZE || record->count > 0))
        write_long_form(w, record);
    else
        return CMX_OK;

    verdict v = verdict_for(w, record);
    cmx_csv_text(&w->csv, v.cohort);
    cmx_csv_raw(&w->csv, v.probabilities);
    cmx_csv_end_row(&w->csv);
    return CMX_OK;
}

/* An added column never takes the name of one of the user's. */
static void write_added_name(writer *w, const char *name)
{
    cmx_table *table = &w->dataset->records.table;
    const char *free_name = name;

    for (int copy = 2; cmx_column_named(table, free_name) != CMX_NO_COLUMN && !w->pool.failed;
         copy++)
        free_name = cmx_pool_format(&w->pool, "%s_%d", name, copy);
    cmx_csv_raw(&w->csv, free_name);
}

static bool is_all_ascii(const writer *w)
{
    const cmx_table *table = &w->dataset->records.table;
    bool ascii = true;

    for (size_t c = 0; c < table->n_columns; c++) {
        ascii &= cmx_text_is_ascii(table->columns[c].name);
        for (size_t r = 0; r < table->n_head; r++)
            ascii &= cmx_text_is_ascii(cmx_cell(&table->head[r], c)) ||
                     !cmx_text_is_utf8(cmx_cell(&table->head[r], c));
    }
    for (const target *t = w->targets; t < w->targets + w->dataset->n; t++) {
        ascii &= cmx_text_is_ascii(t->entry->name);
        for (int j = 0; t->fit && j < t->fit->k; j++)
            ascii &= cmx_text_is_ascii(t->fit->names[j]);
    }
    return ascii;
}

static void write_header(writer *w)
{
    const cmx_table *table = &w->dataset->records.table;
    const cmx_roles *roles = &w->dataset->records.roles;

    if (!is_all_ascii(w))
        cmx_csv_mark_unicode(&w->csv);
    for (size_t c = 0; roles->layout == CMX_LONG && c < table->n_columns; c++)
        cmx_csv_text(&w->csv, table->header ? table->columns[c].name
                                            : cmx_pool_format(&w->pool, "column%zu", c + 1));
    if (roles->layout != CMX_LONG)
        cmx_csv_raw(&w->csv, roles->has_limits              ? "sample,lower,upper,count"
                             : roles->layout == CMX_COLUMNS ? "sample,size"
                                                            : "sample,size,count");
    write_added_name(w, "cohort");
    for (int j = 0; j < w->saved->most_cohorts; j++)
        write_added_name(w, cmx_pool_format(&w->pool, "p%d", j + 1));
    cmx_csv_end_row(&w->csv);
}

cmx_status cmx_write_assignments(FILE *out, cmx_dataset *dataset, const cmx_saved *saved,
                                 const cmx_read_options *options, cmx_error *err)
{
    writer w = {.csv = {.out = out}, .dataset = dataset, .saved = saved, .options = options};
    cmx_status status = CMX_OK;

    w.targets = cmx_pool_alloc(&w.pool, dataset->n, sizeof *w.targets);
    for (const cmx_entry *e = dataset->entries; w.targets && e < dataset->entries + dataset->n; e++)
        w.targets[e->number] =
            (target){e, cmx_saved_find(saved, e->name),
                     e->sizes.n_classes <= MOST_CACHED
                         ? cmx_pool_alloc(&w.pool, e->sizes.n_classes, sizeof(verdict))
                         : NULL};
    if (w.targets) {
        write_header(&w);
        status = cmx_records_walk(&dataset->records, (cmx_record_sink){write_record, &w}, err);
    }
    if (status == CMX_OK && w.pool.failed)
        status = cmx_no_memory(err);
    cmx_pool_free(&w.pool);
    return status;
}
