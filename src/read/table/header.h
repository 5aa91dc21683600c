/* Finds the header, and the first row of data, among a file's first rows. */
#ifndef CMX_READ_TABLE_HEADER_H
#define CMX_READ_TABLE_HEADER_H

#include "read/cells/row.h"
#include "read/options.h"

typedef struct {
    const cmx_row *header; /* or NULL */
    const cmx_row *above;  /* a row that tells its repeated names apart; or NULL */
    const cmx_row *below;  /* a row in which its names go on; or NULL */
    size_t first;          /* the first row of the body */
} cmx_heading;

/* `rows` has no blank ones, and at least one. Stops where a row of numbers could be either. */
cmx_status cmx_find_heading(const cmx_row *rows, size_t n, const cmx_read_options *options,
                            const char *file, cmx_heading *heading, cmx_error *err);

#endif
