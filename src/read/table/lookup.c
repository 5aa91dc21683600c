#include "read/table/lookup.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LISTED = 12 };

static size_t next_named(cmx_table *table, const char *name, size_t from)
{
    cmx_pool scratch = {0};
    size_t lead = strspn(name, " "), length = strlen(name + lead), c = from;

    while (length > 0 && name[lead + length - 1] == ' ')
        length--;
    const char *wanted =
        cmx_text_folded(&scratch, cmx_pool_format(&scratch, "%.*s", (int)length, name + lead));
    while (c < table->n_columns &&
           (!*wanted || strcmp(wanted, cmx_text_folded(&scratch, table->columns[c].name)) != 0))
        c++;
    table->pool.failed |= scratch.failed;
    cmx_pool_free(&scratch);
    return c < table->n_columns ? c : CMX_NO_COLUMN;
}

size_t cmx_column_named(cmx_table *table, const char *name)
{
    return next_named(table, name, 0);
}

void cmx_columns_add(cmx_table *table, cmx_columns *columns, size_t column)
{
    size_t *at = cmx_pool_extend(&table->pool, columns->at, columns->n, sizeof *at);

    if (at) {
        columns->at = at;
        at[columns->n++] = column;
    }
}

bool cmx_columns_has(const cmx_columns *columns, size_t column)
{
    for (size_t i = 0; i < columns->n; i++)
        if (columns->at[i] == column)
            return true;
    return false;
}

const char *cmx_columns_text(cmx_table *table, const cmx_columns *columns, const char *prefix,
                             const char *separator)
{
    cmx_pool *pool = &table->pool;
    const char *text = "";

    for (size_t i = 0; i < columns->n && i < MOST_LISTED; i++) {
        const char *title = cmx_text_pasteable(pool, cmx_column_title(table, columns->at[i]));

        text =
            cmx_text_join(pool, text, separator, cmx_pool_format(pool, "%s%.60s", prefix, title));
    }
    return columns->n > MOST_LISTED ? cmx_text_join(pool, text, separator, "...") : text;
}

static cmx_status no_such_column(cmx_table *table, const char *option, const char *text,
                                 cmx_error *err)
{
    cmx_columns all = {0};

    for (size_t c = 0; c < table->n_columns; c++) {
        if (table->header &&
            cmx_table_check_text(table, table->header->line, table->columns[c].name, err) != CMX_OK)
            return CMX_ERR_INPUT;
        cmx_columns_add(table, &all, c);
    }
    return cmx_fail(err, CMX_ERR_INPUT, "%s: %s has no column \"%.60s\". Its columns are %s.",
                    option, table->source.file, text, cmx_columns_text(table, &all, "", ", "));
}

/* Reads a column's number, and leaves `end` after it. 0 if there is none. */
static size_t column_number(const cmx_table *table, const char *text, char **end)
{
    unsigned long number = strtoul(text, end, 10);

    return *text >= '0' && *text <= '9' && number <= table->n_columns ? number : 0;
}

cmx_status cmx_find_column(cmx_table *table, const char *option, const char *text, size_t *column,
                           cmx_error *err)
{
    *column = cmx_column_named(table, text);
    if (*column != CMX_NO_COLUMN) {
        size_t twin = next_named(table, text, *column + 1);

        return twin == CMX_NO_COLUMN
                   ? CMX_OK
                   : cmx_fail(
                         err, CMX_ERR_INPUT,
                         "%s has two columns named \"%.60s\". Give the number: %s %zu or %s %zu.",
                         table->source.file, text, option, *column + 1, option, twin + 1);
    }

    char *end;
    size_t number = column_number(table, text, &end);
    if (number == 0 || *end)
        return no_such_column(table, option, text, err);
    *column = number - 1;
    return CMX_OK;
}

static cmx_status add_item(cmx_table *table, const char *option, const char *item,
                           cmx_columns *columns, cmx_error *err)
{
    char *end;
    size_t first = column_number(table, item, &end);
    size_t last = first && *end == '-' ? column_number(table, end + 1, &end) : 0;

    if (first == 0 || last < first || *end || cmx_column_named(table, item) != CMX_NO_COLUMN) {
        cmx_status status = cmx_find_column(table, option, item, &first, err);
        if (status != CMX_OK)
            return status;
        last = ++first;
    }
    for (size_t c = first - 1; c < last; c++)
        if (!cmx_columns_has(columns, c))
            cmx_columns_add(table, columns, c);
    return CMX_OK;
}

cmx_status cmx_find_columns(cmx_table *table, const char *option, const char *text,
                            cmx_columns *columns, cmx_error *err)
{
    size_t n = 1;
    const char **items = cmx_column_named(table, text) != CMX_NO_COLUMN
                             ? &text
                             : cmx_text_split(&table->pool, text, &n);
    cmx_status status = CMX_OK;

    for (size_t i = 0; items && i < n && status == CMX_OK; i++)
        status = add_item(table, option, items[i], columns, err);
    return status == CMX_OK && table->pool.failed ? cmx_no_memory(err) : status;
}
