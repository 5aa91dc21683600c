#include "read/samples/records.h"

#include "base/text.h"
#include "read/samples/body.h"
#include "read/samples/sample_keys.h"
#include "read/values/words.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* Beyond this, squares and sums of sizes or counts would leave the range of a double. */
static const double largest_number = 1e30;

typedef struct {
    cmx_records *records;
    cmx_table *table;
    const cmx_roles *roles;
    cmx_record_sink sink;
    cmx_body body;
    const cmx_row *row;
    cmx_row_kind kind; /* of the row; reading a word where a number should be changes it */
    cmx_error *err;
    cmx_record record;
    cmx_size *cells; /* one for each of the roles' values */
    cmx_sample_keys keys;
    bool is_one_column;
    cmx_row filled;   /* the row with its merged cells filled down */
    char **above;     /* the last name in each of those columns */
    size_t ungrouped; /* rows whose label says that they have none */
    size_t uncounted; /* rows of the long layout with a size and no count */
} walk;

static bool goes_on(const walk *w, cmx_status status)
{
    return status == CMX_OK && w->kind == CMX_DATA_ROW;
}

static cmx_status read_cell(walk *w, size_t column, bool labels, cmx_size *size)
{
    bool is_word;
    cmx_status status = cmx_table_size(w->table, w->row, column, labels, size, &is_word, w->err);

    if (status != CMX_OK)
        return status;
    if (is_word)
        return cmx_body_word(&w->body, w->row, column, &w->kind, w->err);
    if (size->form == CMX_NUMBER && fabs(size->lower) > largest_number)
        return cmx_fail(w->err, CMX_ERR_INPUT, "%s, line %u: %.40s is too large. Correct it.",
                        w->table->source.file, w->row->line, cmx_cell(w->row, column));
    return CMX_OK;
}

/* A missing count is zero. */
static cmx_status read_count(walk *w, size_t column, cmx_size *count)
{
    cmx_status status = read_cell(w, column, false, count);

    if (goes_on(w, status) && count->lower < 0)
        return cmx_fail(w->err, CMX_ERR_INPUT,
                        "%s, line %u: the count %.40s in column %s is negative. Correct it, or "
                        "write NA if it is missing.",
                        w->table->source.file, w->row->line, cmx_cell(w->row, column),
                        cmx_column_title(w->table, column));
    return status;
}

static cmx_status read_limits(walk *w, cmx_size *size)
{
    double limits[2];
    int given = 0;

    for (int i = 0; i < 2; i++) {
        size_t column = w->roles->sizes.at[i];
        const char *cell = cmx_cell(w->row, column);
        cmx_size one = {.form = CMX_NUMBER};

        if (!cmx_parse_limit(cell, 0, &one.lower) || isfinite(one.lower)) {
            cmx_status status = read_cell(w, column, false, &one);
            if (!goes_on(w, status))
                return status;
        }
        given += one.form == CMX_NUMBER && isfinite(one.lower);
        limits[i] = one.form == CMX_NUMBER ? one.lower : i ? INFINITY : -INFINITY;
    }
    *size = (cmx_size){limits[0], limits[1],
                       given == 0               ? CMX_NO_SIZE
                       : given == 1             ? CMX_OPEN
                       : limits[0] == limits[1] ? CMX_NUMBER
                                                : CMX_SPAN};
    if (limits[0] > limits[1] || limits[0] == INFINITY || limits[1] == -INFINITY)
        return cmx_fail(w->err, CMX_ERR_INPUT,
                        "%s, line %u: the lower limit is above the upper one. Correct it.",
                        w->table->source.file, w->row->line);
    return CMX_OK;
}

/* Until its neighbour is known, the class has that infinity at both ends. */
static cmx_status read_open_limit(walk *w)
{
    double limit = w->record.size.lower;

    w->record.size = (cmx_size){limit, limit, CMX_OPEN};
    if (limit == w->roles->open_limit)
        return CMX_OK;
    return cmx_fail(w->err, CMX_ERR_INPUT,
                    "%s, line %u: %s can only be the limit of a class. If the sizes are such "
                    "limits, add --classes %s.",
                    w->table->source.file, w->row->line, w->record.text,
                    limit > 0 ? "upper" : "lower");
}

static cmx_status read_size(walk *w)
{
    const cmx_columns *sizes = &w->roles->sizes;
    cmx_record *record = &w->record;

    record->text = cmx_cell(w->row, sizes->at[0]);
    if (w->roles->has_limits)
        return read_limits(w, &record->size);
    if (sizes->n == 1 && !cmx_is_digit(*record->text) &&
        cmx_parse_limit(record->text, 0, &record->size.lower) && isinf(record->size.lower) &&
        (w->roles->count != CMX_NO_COLUMN || w->roles->layout == CMX_WIDE))
        return read_open_limit(w);
    if (sizes->n == 1)
        return read_cell(w, sizes->at[0], true, &record->size);

    cmx_status status = CMX_OK;
    record->size = (cmx_size){.form = CMX_NO_SIZE};
    for (size_t i = 0; i < sizes->n && goes_on(w, status); i++) {
        cmx_size trait = {0};

        status = read_cell(w, sizes->at[i], false, &trait);
        record->traits[i] = trait.form == CMX_NUMBER ? trait.lower : NAN;
        if (trait.form == CMX_NUMBER)
            record->size.form = CMX_NUMBER;
    }
    return status;
}

static cmx_status find_group(walk *w, const char *label, size_t *group)
{
    cmx_status status =
        cmx_names_find(&w->records->spellings, w->table, label, w->row->line, group, w->err);

    if (status == CMX_OK && *group >= CMX_MOST_SPELLINGS)
        return cmx_fail(w->err, CMX_ERR_INPUT,
                        "%s, line %u: --known has more than %d groups. Join the rare ones, such "
                        "as the oldest ages.",
                        w->table->source.file, w->row->line, CMX_MAX_COHORTS);
    return status;
}

static cmx_status read_known(walk *w)
{
    const cmx_columns *known = &w->roles->known;
    const char *label = cmx_cell(w->row, known->at[0]);
    cmx_status status = CMX_OK;
    size_t group = 0;

    memset(w->record.known, 0, w->records->spellings.n * sizeof *w->record.known);
    if (known->n == 1 && cmx_names_no_group(label)) {
        w->ungrouped++;
    } else if (known->n == 1 && !cmx_is_missing(label)) {
        status = find_group(w, label, &group);
        w->record.known[status == CMX_OK ? group : 0] = w->record.count;
    }
    for (size_t i = 0; known->n > 1 && i < known->n && goes_on(w, status); i++) {
        cmx_size count = {0};

        status = find_group(w, cmx_column_title(w->table, known->at[i]), &group);
        if (status == CMX_OK)
            status = read_count(w, known->at[i], &count);
        w->record.known[status == CMX_OK ? group : 0] += count.lower;
    }
    return status;
}

static cmx_status read_row(walk *w)
{
    const cmx_roles *roles = w->roles;
    cmx_size count = {1, 1, CMX_NUMBER}, sample_size = {0};
    cmx_status status = roles->sizes.n > 0 ? read_size(w) : CMX_OK;

    if (goes_on(w, status) && roles->count != CMX_NO_COLUMN)
        status = read_count(w, roles->count, &count);
    w->record.count = count.lower;
    w->uncounted += count.form == CMX_NO_SIZE && w->record.size.form != CMX_NO_SIZE;
    if (goes_on(w, status) && roles->sample_size != CMX_NO_COLUMN)
        status = read_count(w, roles->sample_size, &sample_size);
    w->record.sample_size = sample_size.lower;
    if (goes_on(w, status) && roles->known.n > 0)
        status = read_known(w);
    for (size_t i = 0; i < roles->values.n && goes_on(w, status); i++)
        status = roles->layout == CMX_COLUMNS
                     ? read_cell(w, roles->values.at[i], true, &w->cells[i])
                     : read_count(w, roles->values.at[i], &w->cells[i]);
    return status;
}

/* A remark alone on its row is no animal, even where its cell is not the size. */
static bool is_lone_remark(const walk *w)
{
    const char *first = w->row->cells[0];

    return w->table->n_columns > 1 && cmx_row_width(w->row) == 1 && strchr(first, ' ') &&
           (w->body.blanks > 0 || w->body.previous != CMX_DATA_ROW || strchr(first, ':') ||
            w->roles->row_is_sample);
}

static cmx_status emit(walk *w)
{
    const cmx_roles *roles = w->roles;
    cmx_record *record = &w->record;
    cmx_status status = CMX_OK;

    record->sample = w->keys.samples[0];
    record->count_column = roles->count;
    if (roles->layout == CMX_LONG)
        return w->sink.take(w->sink.context, record, w->err);
    for (size_t i = 0; i < roles->values.n && status == CMX_OK; i++) {
        record->count = w->cells[i].lower;
        record->count_column = roles->layout == CMX_COLUMNS ? CMX_NO_COLUMN : roles->values.at[i];
        if (roles->layout == CMX_TRANSPOSED) {
            record->size = roles->classes[i];
            record->text = w->table->columns[roles->values.at[i]].name;
        } else {
            record->sample = w->keys.samples[i];
        }
        if (roles->layout == CMX_COLUMNS) {
            record->size = w->cells[i];
            record->text = cmx_cell(w->row, roles->values.at[i]);
            record->count = *record->text != '\0';
        }
        status = w->sink.take(w->sink.context, record, w->err);
    }
    return status;
}

static cmx_status emit_sample_sizes(walk *w)
{
    cmx_status status = cmx_find_samples(&w->keys, w->row, w->err);

    w->kind = CMX_DATA_ROW;
    for (size_t i = 0; i < w->roles->values.n && goes_on(w, status); i++) {
        cmx_size size = {0};

        status = read_count(w, w->roles->values.at[i], &size);
        if (goes_on(w, status))
            status = w->sink.take(w->sink.context,
                                  &(cmx_record){.row = w->row,
                                                .sample = w->keys.samples[i],
                                                .text = "",
                                                .sample_size = size.lower},
                                  w->err);
    }
    return status;
}

/* In a file of one column, blank rows between sizes are missing sizes. */
static cmx_status emit_blanks(walk *w)
{
    cmx_row blank = {.line = w->row->line};
    cmx_record missing = {.row = &blank, .sample = w->keys.samples[0], .text = "", .count = 1};
    cmx_status status = CMX_OK;

    for (size_t i = 0; i < w->body.blanks && status == CMX_OK; i++)
        status = w->sink.take(w->sink.context, &missing, w->err);
    return status;
}

/* The largest files are one column of plain numbers. There a row straight after another needs
 * none of the judging, and differs from the last record only in its size. */
static bool continues_column(walk *w)
{
    const cmx_body *body = &w->body;
    cmx_number number;
    if (!w->is_one_column || w->row->n != 1 || body->rows[CMX_DATA_ROW] == 0 ||
        body->previous != CMX_DATA_ROW || body->blanks > 0 ||
        !cmx_parse_plain(w->row->cells[0], &number))
        return false;

    w->record.size = (cmx_size){number.value, number.value, CMX_NUMBER};
    w->record.text = w->row->cells[0];
    return true;
}

static cmx_status fill_down(walk *w)
{
    const cmx_columns *merged = &w->roles->filled_down;

    for (size_t c = 0; c < w->table->n_columns; c++)
        w->filled.cells[c] = cmx_cell(w->row, c);
    for (size_t i = 0; i < merged->n; i++) {
        const char **cell = &w->filled.cells[merged->at[i]];

        if (!**cell && w->body.blanks > 0 && !is_lone_remark(w) &&
            (w->roles->sizes.n == 0 || cmx_is_numeric(cmx_cell(w->row, w->roles->sizes.at[0]))))
            return cmx_fail(w->err, CMX_ERR_INPUT,
                            "%s, line %u: a block of rows begins without a name in column %s. Fill "
                            "it in, or remove the blank row above.",
                            w->table->source.file, w->row->line,
                            cmx_column_title(w->table, merged->at[i]));
        if (**cell) {
            cmx_pool_release(&w->table->pool, w->above[i]);
            w->above[i] = cmx_pool_copy(&w->table->pool, *cell, strlen(*cell) + 1, 1);
        }
        *cell = w->above[i] ? w->above[i] : "";
    }
    w->filled.line = w->row->line;
    w->record.row = w->row = &w->filled;
    return CMX_OK;
}

static cmx_status take_row(cmx_row_sink *sink, const cmx_row *row, cmx_error *err)
{
    walk *w = sink->context;
    const cmx_roles *roles = w->roles;
    if (row->line < w->table->first_line)
        return CMX_OK;

    w->record.row = w->row = row;
    if (continues_column(w))
        return w->sink.take(w->sink.context, &w->record, err);
    if (roles->sample_size_row &&
        strcasecmp(cmx_cell(row, roles->sizes.at[0]), roles->sample_size_row) == 0)
        return emit_sample_sizes(w);

    cmx_status status = cmx_body_sort(&w->body, row, &w->kind, err);
    bool kept = true;

    if (goes_on(w, status) && roles->filled_down.n > 0)
        status = fill_down(w);
    if (goes_on(w, status) && roles->n_filters > 0)
        status = cmx_filters_keep(w->table, roles->filters, roles->n_filters, w->row, &kept, err);
    w->kind = kept ? w->kind : CMX_UNMATCHED_ROW;
    if (goes_on(w, status))
        status = read_row(w);
    if (goes_on(w, status) &&
        (roles->layout == CMX_TRANSPOSED || w->record.size.form == CMX_NO_SIZE) &&
        is_lone_remark(w))
        w->kind = CMX_COMMENT_ROW;
    if (goes_on(w, status))
        status = cmx_find_samples(&w->keys, w->row, w->err);
    if (goes_on(w, status) && w->body.blanks > 0 && w->table->n_columns == 1)
        status = emit_blanks(w);
    if (status == CMX_OK)
        status = cmx_body_count(&w->body, row, w->kind, err);
    if (status != CMX_OK || w->kind == CMX_BLANK_ROW)
        return status;
    if (w->kind == CMX_DATA_ROW)
        return emit(w);
    return w->sink.take(w->sink.context, &(cmx_record){.row = row, .sample = CMX_NO_SAMPLE}, err);
}

cmx_status cmx_records_walk(cmx_records *records, cmx_record_sink sink, cmx_error *err)
{
    cmx_table *table = &records->table;
    size_t n = records->roles.values.n + 1;
    walk w = {.records = records,
              .table = table,
              .roles = &records->roles,
              .sink = sink,
              .body = {.table = table, .roles = &records->roles, .previous = CMX_DATA_ROW},
              .err = err,
              .is_one_column = table->n_columns == 1 && records->roles.layout == CMX_LONG &&
                               records->roles.n_filters == 0 &&
                               records->roles.by.n + records->roles.known.n == 0,
              .filled = {cmx_pool_alloc(&table->pool, table->n_columns, sizeof(char *)),
                         table->n_columns, 0},
              .above =
                  cmx_pool_alloc(&table->pool, records->roles.filled_down.n + 1, sizeof(char *)),
              .cells = cmx_pool_alloc(&table->pool, n, sizeof *w.cells),
              .keys = {table, &records->roles, &records->samples,
                       .samples = cmx_pool_alloc(&table->pool, n, sizeof *w.keys.samples)}};
    records->spellings.case_is_ignored = true;
    if (table->pool.failed)
        return cmx_no_memory(err);

    cmx_status status = cmx_source_scan(
        &table->source, &(cmx_row_sink){take_row, &w, .progress = records->table.progress}, err);
    if (!records->walked)
        cmx_body_report(&w.body);
    if (!records->walked && table->source.book.hidden_rows + table->source.book.hidden_columns > 0)
        cmx_note(&table->notes, &table->pool,
                 "The sheet has %zu hidden row%s and %zu hidden column%s, which were read like the "
                 "rest. To leave rows out, use --where.",
                 table->source.book.hidden_rows, cmx_plural((double)table->source.book.hidden_rows),
                 table->source.book.hidden_columns,
                 cmx_plural((double)table->source.book.hidden_columns));
    if (!records->walked && w.uncounted > 0)
        cmx_note(&table->notes, &table->pool, "%zu row%s with a size but no count, taken as 0.",
                 w.uncounted, cmx_plural((double)w.uncounted));
    if (!records->walked && w.ungrouped > 0)
        cmx_note(&table->notes, &table->pool,
                 "%zu row%s with a label such as U or unsexed, taken as not known.", w.ungrouped,
                 cmx_plural((double)w.ungrouped));
    records->walked = true;
    return status;
}
