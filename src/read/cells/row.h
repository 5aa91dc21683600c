/* A row of cells, as text files and workbooks both deliver it. */
#ifndef CMX_READ_CELLS_ROW_H
#define CMX_READ_CELLS_ROW_H

#include "base/parallel.h"
#include "base/pool.h"

#include <stdint.h>

typedef struct {
    const char **cells; /* without outer spaces; valid only until the next row */
    size_t n;
    uint32_t line;
} cmx_row;

/* Takes rows one at a time. A status other than CMX_OK, or setting `done`, ends the scan. */
typedef struct cmx_row_sink {
    cmx_status (*take)(struct cmx_row_sink *sink, const cmx_row *row, cmx_error *err);
    void *context;
    bool done;
    cmx_progress progress;
} cmx_row_sink;

/* "" beyond the row's end. */
static inline const char *cmx_cell(const cmx_row *row, size_t column)
{
    return column < row->n ? row->cells[column] : "";
}

/* The number of cells up to the last that is not blank. */
static inline size_t cmx_row_width(const cmx_row *row)
{
    size_t width = row->n;

    while (width > 0 && !*row->cells[width - 1])
        width--;
    return width;
}

static inline size_t cmx_filled_cells(const cmx_row *row)
{
    size_t filled = 0;

    for (size_t c = 0; c < row->n; c++)
        filled += *row->cells[c] != '\0';
    return filled;
}

/* Gathers cells into a row, within the limits. */
typedef struct {
    cmx_row row;
    char *text;
    size_t used, room;
    const char *file;
    cmx_pool pool;
} cmx_row_builder;

cmx_status cmx_row_builder_init(cmx_row_builder *builder, const char *file, cmx_error *err);
cmx_status cmx_row_add(cmx_row_builder *builder, const char *text, size_t length, cmx_error *err);

/* Hands the row over and starts an empty one. */
static inline cmx_status cmx_row_deliver(cmx_row_builder *builder, cmx_row_sink *sink,
                                         cmx_error *err)
{
    cmx_status status = sink->take(sink, &builder->row, err);

    builder->row.n = builder->used = 0;
    return status;
}

cmx_status cmx_cell_too_long(const char *file, uint32_t line, cmx_error *err);

#endif
