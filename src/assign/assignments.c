#include "assign/assignments.h"

#include "assign/verdict.h"
#include "base/random.h"
#include "base/text.h"
#include "read/samples/classes.h"
#include "report/csv_out.h"

#include <math.h>
#include <string.h>

enum { MOST_CACHED = 1 << 16 };

/* An animal with a typicality under this is unlike its cohort. */
static const double unlike = 0.001;

typedef struct {
    const cmx_entry *entry;
    const cmx_saved_sample *fit; /* or NULL */
    cmx_verdict *verdicts;       /* per class; NULL where there are too many to keep */
} target;

typedef struct {
    cmx_csv csv;
    cmx_dataset *dataset;
    const cmx_saved *saved;
    const cmx_read_options *options;
    const gsl_rng *rng; /* NULL unless rows are assigned at random */
    target *targets;    /* by the samples' numbers in the records */

    /* For a verdict that is not kept. */
    cmx_verdict verdict;
    double membership[CMX_MAX_COHORTS];
    char *cells;

    double judged, n_unlike, least_typicality;
    uint32_t least_typical; /* its line */
    cmx_pool pool;
} writer;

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

static cmx_verdict *verdict_for(writer *w, const target *t, const cmx_record *record)
{
    if (!t || !t->fit || record->size.form == CMX_NO_SIZE) {
        w->verdict = cmx_judge_class(w->saved, NULL, (cmx_interval){0}, w->membership, w->cells);
        return &w->verdict;
    }
    if (t->fit->groups) {
        w->verdict = cmx_judge_traits(w->saved, t->fit, record->traits, w->membership, w->cells);
        return &w->verdict;
    }

    const cmx_class *c = cmx_class_of(&t->entry->sizes, &record->size);
    cmx_verdict *kept = t->verdicts ? &t->verdicts[c - t->entry->sizes.classes] : NULL;

    if (kept && kept->membership)
        return kept;
    w->verdict = cmx_judge_class(w->saved, t->fit, limits_of(w, t, c, &record->size), w->membership,
                                 w->cells);
    if (!kept)
        return &w->verdict;
    *kept = w->verdict;
    kept->cells = cmx_pool_format(&w->pool, "%s", w->cells);
    kept->membership = cmx_pool_copy(&w->pool, w->membership, (size_t)t->fit->k, sizeof(double));
    return kept->membership ? kept : &w->verdict;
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
        !number.unit && !strpbrk(cell, "%eE")) {
        cmx_csv_raw(&w->csv, "");
        fprintf(w->csv.out, "%.15g", number.value);
    } else {
        cmx_csv_text(&w->csv, cmx_text_is(cell, CMX_NO_SAVED_VALUE) ? "" : cell);
    }
}

static void write_long_form(writer *w, const cmx_record *record, double count)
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
        cmx_csv_number(&w->csv, count);
}

static bool has_labels(const writer *w)
{
    return w->dataset->records.roles.known.n == 1;
}

/* "" if spelling s names no group. */
static const char *group_spelt(const writer *w, size_t s)
{
    const cmx_labels *labels = &w->dataset->records.labels;

    return labels->of_spelling[s] ? labels->names[labels->of_spelling[s] - 1] : "";
}

/* Whether a column counts the known animals of another group than this. */
static bool counts_others(const writer *w, size_t column, const char *cohort)
{
    const cmx_columns *known = &w->dataset->records.roles.known;

    for (size_t s = 0; known->n > 1 && s < known->n; s++)
        if (known->at[s] == column)
            return *group_spelt(w, s) && !cmx_text_is(group_spelt(w, s), cohort);
    return false;
}

/* NULL if the row's group is not known. */
static const char *known_group(const writer *w, const cmx_record *record)
{
    for (size_t s = 0; has_labels(w) && s < w->dataset->records.spellings.n; s++)
        if (record->known[s] > 0 && *group_spelt(w, s))
            return group_spelt(w, s);
    return NULL;
}

/* A row for `count` of the record's animals. */
static void write_row(writer *w, const cmx_record *record, double count, const char *cohort,
                      const cmx_verdict *verdict)
{
    const cmx_table *table = &w->dataset->records.table;
    bool is_long = w->dataset->records.roles.layout == CMX_LONG;

    for (size_t c = 0; is_long && c < table->n_columns; c++)
        if (count != record->count && c == record->count_column)
            cmx_csv_number(&w->csv, count);
        else if (count != record->count && counts_others(w, c, cohort))
            cmx_csv_number(&w->csv, 0);
        else
            write_cell(w, cmx_cell(record->row, c), &table->columns[c]);
    if (!is_long)
        write_long_form(w, record, count);
    cmx_csv_text(&w->csv, cohort);
    cmx_csv_raw(&w->csv, verdict->cells);
    if (has_labels(w))
        cmx_csv_text(&w->csv, verdict->likeliest);
    cmx_csv_end_row(&w->csv);
}

/* Deals out the record's animals, of which the known ones keep their groups. */
static void write_dealt(writer *w, const cmx_record *record, const cmx_saved_sample *fit,
                        cmx_verdict *verdict)
{
    double known[CMX_MAX_COHORTS] = {0}, counts[CMX_MAX_COHORTS], others = record->count;

    for (size_t s = 0; s < w->dataset->records.spellings.n; s++) {
        int j = cmx_text_lookup(group_spelt(w, s), fit->names, fit->k);
        double own = j < 0 ? 0 : fmin(record->known[s], others);

        known[j < 0 ? 0 : j] += own;
        others -= own;
    }
    cmx_deal(verdict, others, w->rng, counts);
    for (int j = 0; j < verdict->k; j++)
        if (known[j] + counts[j] > 0)
            write_row(w, record, known[j] + counts[j], fit->names[j], verdict);
}

static void count_unlike(writer *w, const cmx_record *record, double typicality)
{
    if (isnan(typicality) || record->count == 0)
        return;
    w->judged += record->count;
    w->n_unlike += typicality < unlike ? record->count : 0;
    if (typicality < w->least_typicality) {
        w->least_typicality = typicality;
        w->least_typical = record->row->line;
    }
}

static cmx_status write_record(void *context, const cmx_record *record, cmx_error *err)
{
    writer *w = context;
    bool is_skipped = record->sample == CMX_NO_SAMPLE;

    if (!is_skipped && record->sample >= w->dataset->n)
        return cmx_fail(err, CMX_ERR_INPUT, "%s changed while it was being read.",
                        w->dataset->records.table.source.file);
    if (w->dataset->records.roles.layout != CMX_LONG &&
        (is_skipped || (record->size.form == CMX_NO_SIZE && record->count == 0)))
        return CMX_OK;

    const target *t = is_skipped ? NULL : &w->targets[record->sample];
    cmx_verdict *verdict = verdict_for(w, t, record);
    const char *known = known_group(w, record);
    count_unlike(w, record, verdict->typicality);
    if (known || !w->rng || !t || verdict->k == 0 || record->count == 0)
        write_row(w, record, record->count, known ? known : verdict->likeliest, verdict);
    else
        write_dealt(w, record, t->fit, verdict);
    return CMX_OK;
}

/* Some cohort is always the likeliest, even for a size in the wrong unit. A few animals are unlike
 * theirs by chance, and need no note. */
static void note_unlike(const writer *w)
{
    cmx_table *table = &w->dataset->records.table;
    double due = unlike * w->judged;

    if (w->n_unlike > 0 &&
        (w->least_typicality * w->judged < 10 * unlike || w->n_unlike > 1 + due + 3 * sqrt(due)))
        cmx_note(&table->notes, &table->pool,
                 "Unlike any cohort of the model, with a typicality under %g: %g of %g %s, such as "
                 "line %u. Check the units, and for typing slips or another species.",
                 unlike, w->n_unlike, w->judged, w->saved->noun, w->least_typical);
}

/* An added column never takes the name of one of the user's. */
static void write_added_name(writer *w, const char *name)
{
    cmx_table *table = &w->dataset->records.table;
    const char *free_name = name;

    for (int copy = 2; cmx_column_named(table, free_name) != CMX_NO_COLUMN && !w->pool.failed;
         copy++)
        free_name = cmx_pool_format(&w->pool, "%s_%d", name, copy);
    cmx_csv_text(&w->csv, free_name);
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
    for (int column = 0; column < w->saved->n_columns; column++)
        write_added_name(w, w->saved->columns[column]);
    write_added_name(w, "typicality");
    if (has_labels(w))
        write_added_name(w, "by_size");
    cmx_csv_end_row(&w->csv);
}

cmx_status cmx_write_assignments(FILE *out, cmx_dataset *dataset, const cmx_saved *saved,
                                 const cmx_read_options *options, const cmx_settings *settings,
                                 cmx_error *err)
{
    cmx_random random;
    writer w = {{.out = out},
                dataset,
                saved,
                options,
                settings->assignment == CMX_AT_RANDOM
                    ? cmx_random_start(&random, settings->plan.seed, 0)
                    : NULL,
                .least_typicality = 1};
    cmx_status status = CMX_OK;

    w.cells = cmx_pool_alloc(&w.pool, cmx_verdict_room(saved), 1);
    w.targets = cmx_pool_alloc(&w.pool, dataset->n, sizeof *w.targets);
    for (const cmx_entry *e = dataset->entries; w.targets && e < dataset->entries + dataset->n; e++)
        w.targets[e->number] =
            (target){e, cmx_saved_find(saved, e->name),
                     e->sizes.n_classes <= MOST_CACHED
                         ? cmx_pool_alloc(&w.pool, e->sizes.n_classes, sizeof(cmx_verdict))
                         : NULL};
    if (w.targets && w.cells) {
        write_header(&w);
        status = cmx_records_walk(&dataset->records, (cmx_record_sink){write_record, &w}, err);
    }
    note_unlike(&w);
    if (status == CMX_OK && (w.pool.failed || dataset->records.table.pool.failed))
        status = cmx_no_memory(err);
    cmx_pool_free(&w.pool);
    return status;
}
