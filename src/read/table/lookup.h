/* From what the user typed to columns of a table. */
#ifndef CMX_READ_TABLE_LOOKUP_H
#define CMX_READ_TABLE_LOOKUP_H

#include "read/table/table.h"

#define CMX_NO_COLUMN SIZE_MAX

typedef struct {
    size_t *at;
    size_t n;
} cmx_columns;

/* The first column with this name, letter case aside; or CMX_NO_COLUMN. */
size_t cmx_column_named(cmx_table *table, const char *name);

/* One column, by name or else by number. `option` is for messages. */
cmx_status cmx_find_column(cmx_table *table, const char *option, const char *text, size_t *column,
                           cmx_error *err);

/* A whole name, or else a list of names, numbers and ranges. */
cmx_status cmx_find_columns(cmx_table *table, const char *option, const char *text,
                            cmx_columns *columns, cmx_error *err);

/* Running out of memory marks the table's pool failed. */
void cmx_columns_add(cmx_table *table, cmx_columns *columns, size_t column);
bool cmx_columns_has(const cmx_columns *columns, size_t column);

/* The first few, each ready to paste after `prefix`, joined by `separator`. */
const char *cmx_columns_text(cmx_table *table, const cmx_columns *columns, const char *prefix,
                             const char *separator);

#endif
