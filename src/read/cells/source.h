/* Bytes to cells: a file, of whatever kind, whose rows can be scanned more than once. */
#ifndef CMX_READ_CELLS_SOURCE_H
#define CMX_READ_CELLS_SOURCE_H

#include "read/cells/dialect.h"
#include "read/cells/workbook.h"
#include "read/options.h"

typedef struct {
    const char *file; /* as messages name it */
    FILE *stream;
    long start;     /* past any byte-order mark */
    char delimiter; /* 0 for a workbook */
    cmx_workbook book;
} cmx_source;

/* `path` may be "-". Close the source even after a failure. */
cmx_status cmx_source_open(cmx_source *source, const char *path, const cmx_read_options *options,
                           cmx_notes *notes, cmx_pool *pool, cmx_error *err);

cmx_status cmx_source_scan(cmx_source *source, cmx_row_sink *sink, cmx_error *err);
void cmx_source_close(cmx_source *source);

#endif
