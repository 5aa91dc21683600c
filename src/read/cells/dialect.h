/* Finds what separates the cells of a text file. */
#ifndef CMX_READ_CELLS_DIALECT_H
#define CMX_READ_CELLS_DIALECT_H

#include <stdbool.h>
#include <stddef.h>

/* The delimiter of a file with one column: ASCII's unit separator, which nobody types. */
enum { CMX_ONE_COLUMN = 0x1f };

typedef struct {
    char delimiter;         /* ' ' for aligned text */
    bool pairs_or_decimals; /* every line is like 12,5: one size, or two columns? */
} cmx_dialect;

/* Judges by the start of a file. `decimal` is the user's decimal mark, or 0. */
cmx_dialect cmx_dialect_of(const char *text, size_t length, char decimal);

#endif
