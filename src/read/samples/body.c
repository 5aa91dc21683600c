#include "read/samples/body.h"

#include "base/text.h"
#include "read/values/size.h"
#include "read/values/words.h"

#include <string.h>

static bool repeats_header(const cmx_table *table, const cmx_row *row, size_t width)
{
    const cmx_row *header = table->header;
    bool has_word = false;

    if (!header || *row->cells[0] != *header->cells[0] || width != cmx_row_width(header))
        return false;
    for (size_t c = 0; c < width; c++) {
        if (strcmp(row->cells[c], header->cells[c]) != 0)
            return false;
        has_word |= !cmx_is_numeric(row->cells[c]);
    }
    return has_word;
}

/* Whether the row leaves blank a column that every animal's row fills. */
static bool lacks_a_cell(const cmx_body *body, const cmx_row *row)
{
    for (size_t c = 0; body->roles->layout == CMX_LONG && c < body->table->n_columns; c++)
        if (body->table->columns[c].is_always_filled && !*cmx_cell(row, c) &&
            !cmx_columns_has(&body->roles->sizes, c))
            return true;
    return false;
}

static bool cell_is_summary(const cmx_body *body, const cmx_row *row, size_t c)
{
    const cmx_table *table = body->table;
    const char *cell = cmx_cell(row, c);
    if (!*cell || c >= table->n_columns || (cmx_is_digit(*cell) && !strchr(cell, ' ')))
        return false;

    /* Among raw sizes, a word on many rows is a category, such as total and fork length. */
    bool is_category = body->roles->layout == CMX_LONG && body->roles->count == CMX_NO_COLUMN &&
                       table->columns[c].summaries > 5 &&
                       5 * table->columns[c].summaries > table->n_head;
    bool stands_apart = body->previous == CMX_SUMMARY_ROW ||
                        cmx_column_is_numeric(&table->columns[c]) ||
                        (body->blanks > 0 && lacks_a_cell(body, row));
    return (!is_category && cmx_names_summary(cell)) ||
           (stands_apart && cmx_may_name_summary(cell));
}

static size_t numbers_in(const cmx_row *row)
{
    size_t numbers = 0;

    for (size_t c = 0; c < row->n; c++)
        numbers += cmx_is_numeric(row->cells[c]);
    return numbers;
}

static bool is_unlabelled(const cmx_body *body, const cmx_row *row)
{
    return cmx_filled_cells(row) == 1 && numbers_in(row) == 1 && body->roles->sizes.n > 0 &&
           *cmx_cell(row, body->roles->sizes.at[0]) && lacks_a_cell(body, row);
}

static bool is_summary(const cmx_body *body, const cmx_row *row)
{
    const cmx_roles *roles = body->roles;
    size_t first = 0;

    while (!*row->cells[first])
        first++;
    if (cell_is_summary(body, row, first))
        return true;
    /* The rest of a block of statistics, whatever they are called. */
    if (body->previous == CMX_SUMMARY_ROW && !strpbrk(row->cells[first], "0123456789") &&
        lacks_a_cell(body, row))
        return true;
    for (size_t i = 0; i < roles->by.n; i++)
        if (roles->by.at[i] != first && cell_is_summary(body, row, roles->by.at[i]))
            return true;
    return roles->sizes.n > 0 && roles->sizes.at[0] != first &&
           cell_is_summary(body, row, roles->sizes.at[0]);
}

static cmx_status take_as_footer(cmx_body *body, cmx_row_kind *kind, const cmx_error *err)
{
    if (body->rows[CMX_DATA_ROW] == 0)
        return CMX_ERR_INPUT;
    if (body->rows[CMX_FOOTER_ROW] == 0)
        body->if_data_follows = *err;
    *kind = CMX_FOOTER_ROW;
    return CMX_OK;
}

static cmx_status wrong_width(cmx_body *body, const cmx_row *row, size_t width, cmx_row_kind *kind,
                              cmx_error *err)
{
    const cmx_table *table = body->table;

    cmx_error_set(err, "%s, line %u: %zu cells, where the table has %zu. %s", table->source.file,
                  row->line, width, table->n_columns,
                  table->source.delimiter == ' '
                      ? "In text aligned by spaces, write NA for an empty cell and quote names "
                        "that hold a space."
                  : table->source.delimiter == ','
                      ? "If the numbers have decimal commas, save the file with semicolons or as "
                        ".xlsx; quote any text that holds a comma."
                      : "Give the extra column a header, or remove the cell.");
    bool is_prose = !cmx_is_numeric(row->cells[0]) && 2 * numbers_in(row) < width;
    return is_prose ? take_as_footer(body, kind, err) : CMX_ERR_INPUT;
}

cmx_status cmx_body_sort(cmx_body *body, const cmx_row *row, cmx_row_kind *kind, cmx_error *err)
{
    const cmx_table *table = body->table;
    size_t width = cmx_row_width(row);
    char delimiter = table->source.delimiter;

    *kind = CMX_DATA_ROW;
    if (width == 0)
        *kind = CMX_BLANK_ROW;
    else if (repeats_header(table, row, width))
        *kind = CMX_REPEATED_HEADER;
    else if (!cmx_is_digit(*row->cells[0]) && !table->hash_marks_data &&
             cmx_is_comment(row->cells[0]))
        *kind = CMX_COMMENT_ROW;
    else if (is_summary(body, row))
        *kind = CMX_SUMMARY_ROW;
    else if ((width > table->n_columns && delimiter) ||
             (width < table->n_columns && delimiter == ' '))
        return wrong_width(body, row, width, kind, err);
    else if (body->blanks > 0 && is_unlabelled(body, row))
        return cmx_fail(
            err, CMX_ERR_INPUT,
            "%s, line %u: a number alone below a blank row may be a mean or a total. If so, write "
            "Mean or Total beside it; if it is an animal, remove the blank row.",
            table->source.file, row->line);

    return CMX_OK;
}

/* "Source: 2019 survey" is a remark; "about 12" is a size that needs mending. */
static bool is_remark(const char *text)
{
    const char *space = strchr(text, ' ');

    return !strpbrk(text, "0123456789") ||
           (!cmx_is_digit(*text) && (strchr(text, ':') || (space && strchr(space + 1, ' '))));
}

cmx_status cmx_body_word(cmx_body *body, const cmx_row *row, size_t column, cmx_row_kind *kind,
                         cmx_error *err)
{
    cmx_table *table = body->table;
    const char *cell = cmx_cell(row, column);

    if (cmx_table_check_text(table, row->line, cell, err) == CMX_OK)
        cmx_error_set(err,
                      "%s, line %u: \"%.60s\" in column %s is not a number. Correct it, or write "
                      "NA if it is missing.",
                      table->source.file, row->line, cell, cmx_column_title(table, column));
    bool set_apart =
        body->blanks > 0 || body->previous == CMX_SUMMARY_ROW || body->previous == CMX_FOOTER_ROW;
    bool alone = table->n_columns > 1 ? cmx_row_width(row) == 1 || numbers_in(row) == 0 : true;
    return is_remark(row->cells[0]) && (set_apart || (alone && (column == 0 || is_remark(cell))))
               ? take_as_footer(body, kind, err)
               : CMX_ERR_INPUT;
}

cmx_status cmx_body_count(cmx_body *body, const cmx_row *row, cmx_row_kind kind, cmx_error *err)
{
    if (kind == CMX_BLANK_ROW) {
        body->blanks++;
        if (body->first_line[kind] == 0)
            body->first_line[kind] = row->line;
        return CMX_OK;
    }
    if (body->rows[kind]++ == 0)
        body->first_line[kind] = row->line;
    body->previous = kind;
    if (kind != CMX_DATA_ROW)
        return CMX_OK;

    /* In a file of one column a blank row is a missing size, and is counted as that. */
    if (body->table->n_columns > 1)
        body->rows[CMX_BLANK_ROW] += body->blanks;
    body->blanks = 0;
    if (body->rows[CMX_FOOTER_ROW] == 0)
        return CMX_OK;
    *err = body->if_data_follows;
    return CMX_ERR_INPUT;
}

void cmx_body_report(const cmx_body *body)
{
    static const char *const reasons[CMX_DATA_ROW] = {"blank",
                                                      "a comment",
                                                      "the header again",
                                                      "a total or other summary",
                                                      "text below the data",
                                                      "no match for --where"};

    for (int kind = 0; kind < CMX_DATA_ROW; kind++)
        if (body->rows[kind] > 0)
            cmx_note(&body->table->notes, &body->table->pool, "Skipped %zu row%s (%sline %u): %s.",
                     body->rows[kind], cmx_plural((double)body->rows[kind]),
                     body->rows[kind] > 1 ? "from " : "", body->first_line[kind], reasons[kind]);
}
