/* Rows from delimited UTF-8 text, through libcsv. */
#ifndef CMX_READ_CELLS_DELIMITED_H
#define CMX_READ_CELLS_DELIMITED_H

#include "read/cells/row.h"

#include <stdio.h>

/* Reads on from the stream's position. Blank lines are rows too. */
cmx_status cmx_scan_delimited(FILE *stream, const char *file, char delimiter, cmx_row_sink *sink,
                              cmx_error *err);

#endif
