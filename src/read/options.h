/* What the user has said about a file. Zeroed, it says nothing. */
#ifndef CMX_READ_OPTIONS_H
#define CMX_READ_OPTIONS_H

#include "base/parallel.h"
#include "model/animals.h"

#include <stdbool.h>

/* Input past these is refused. */
enum {
    CMX_MAX_FIELD = 1 << 20, /* bytes in a cell */
    CMX_MAX_ROW = 16 << 20,  /* bytes in a row */
    CMX_MAX_COLUMNS = 16384,
    CMX_MAX_SAMPLES = 20000,
    CMX_MAX_INFLATED = 1 << 30, /* bytes in one part of a workbook */
    CMX_MAX_CLASSES = 10000000, /* different sizes, over all samples */
    CMX_MAX_FILTERS = 16,
};

typedef enum { CMX_LONG, CMX_WIDE, CMX_TRANSPOSED, CMX_COLUMNS, CMX_N_LAYOUTS } cmx_layout;
typedef enum { CMX_MID, CMX_LOWER, CMX_UPPER, CMX_N_MARKS } cmx_mark;
typedef enum { CMX_HEADER_UNSAID, CMX_HEADER_YES, CMX_HEADER_NO } cmx_header;

extern const char *const cmx_layout_names[CMX_N_LAYOUTS];
extern const char *const cmx_mark_names[CMX_N_MARKS];

typedef struct {
    /* Bytes to cells. */
    const char *encoding, *sheet;
    char delimiter; /* ' ' for aligned text */
    /* Cells to a table. */
    cmx_header header;
    char decimal;
    /* Table to samples. Columns are named as the user typed them. */
    cmx_layout layout;
    const char *columns[CMX_MAX_TRAITS], *where[CMX_MAX_FILTERS];
    int n_columns, n_where;
    const char *count, *samples, *by, *known, *cluster, *sample_size, *date_format;
    cmx_mark mark;
    double width;
    bool has_mark, has_width, open_ends;
    bool needs_dates;
    cmx_progress progress;
    /* A saved model's columns, which apply where the user names none and the file has them. */
    const char *usual_columns[CMX_MAX_TRAITS], *usual_by;
    int n_usual_columns;
    bool for_saved_model; /* so nothing is fitted, and a file without sizes does no harm */
} cmx_read_options;

#endif
