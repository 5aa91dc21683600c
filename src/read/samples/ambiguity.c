#include "read/samples/ambiguity.h"

#include "read/table/words.h"

#include <string.h>

/* Counts repeat their values, where the animals' own numbers do not. */
static bool often_repeats(const cmx_table *table, size_t c)
{
    size_t repeats = 0;

    for (size_t r = 1; r < table->n_head; r++) {
        const char *cell = cmx_cell(&table->head[r], c);
        size_t before = 0;

        while (strcmp(cell, cmx_cell(&table->head[before], c)) != 0)
            before++;
        repeats += before < r && !cmx_is_missing(cell);
    }
    return 5 * repeats > table->columns[c].numbers;
}

static cmx_status check_unused_counts(cmx_table *table, const cmx_roles *roles, cmx_error *err)
{
    for (size_t i = 0; i < roles->spare.n; i++) {
        const cmx_column *column = &table->columns[roles->spare.at[i]];

        if (cmx_may_name_count(column->name) && !column->counts_up &&
            often_repeats(table, roles->spare.at[i]))
            return cmx_fail(err, CMX_ERR_INPUT,
                            "%s: the column \"%s\" may hold counts. Add --count %s if it does, or "
                            "--count none if each row is one animal.",
                            table->source.file, column->name, column->name);
    }
    return CMX_OK;
}

/* Merged cells, and names typed once above their rows, leave each name followed by blanks. */
static cmx_status check_filled_down(cmx_table *table, size_t c, cmx_error *err)
{
    const char *name = cmx_cell(table->head, c);
    size_t blanks = 0;

    for (size_t r = 1; *name && r < table->n_head; r++) {
        const char *cell = cmx_cell(&table->head[r], c);

        if (strcmp(cell, name) == 0)
            return CMX_OK;
        blanks += !*cell;
        name = *cell ? cell : name;
    }
    if (2 * blanks <= table->n_head)
        return CMX_OK;
    return cmx_fail(err, CMX_ERR_INPUT,
                    "%s, from line %u: column %s names only the first row of each block, as merged "
                    "cells do. Fill the names down, or write NA where there is none.",
                    table->source.file, table->head->line, cmx_column_title(table, c));
}

bool cmx_counts_are_unsettled(const cmx_read_options *options, const cmx_roles *roles)
{
    return roles->layout == CMX_LONG && !options->count && roles->count == CMX_NO_COLUMN &&
           !options->for_saved_model;
}

cmx_status cmx_check_ambiguity(cmx_table *table, const cmx_read_options *options,
                               const cmx_roles *roles, cmx_error *err)
{
    cmx_status status =
        cmx_counts_are_unsettled(options, roles) ? check_unused_counts(table, roles, err) : CMX_OK;

    for (size_t i = 0; status == CMX_OK && i < roles->by.n; i++)
        status = check_filled_down(table, roles->by.at[i], err);
    for (int i = 0; status == CMX_OK && i < roles->n_filters; i++)
        status = check_filled_down(table, roles->filters[i].column, err);
    return status;
}
