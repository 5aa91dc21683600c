/* Sorts the rows of a table's body into data and the rest, and accounts for the rest. */
#ifndef CMX_READ_SAMPLES_BODY_H
#define CMX_READ_SAMPLES_BODY_H

#include "read/samples/roles.h"

typedef enum {
    CMX_BLANK_ROW,
    CMX_COMMENT_ROW,
    CMX_REPEATED_HEADER,
    CMX_SUMMARY_ROW,
    CMX_FOOTER_ROW,
    CMX_UNMATCHED_ROW,
    CMX_DATA_ROW,
} cmx_row_kind;

/* Start with only `table` and `roles` set. */
typedef struct {
    cmx_table *table;
    const cmx_roles *roles;
    size_t rows[CMX_DATA_ROW + 1];
    uint32_t first_line[CMX_DATA_ROW + 1];
    size_t blanks; /* since the last row of data */
    cmx_row_kind previous;
    cmx_error if_data_follows; /* why the first footer row would then be wrong */
} cmx_body;

/* Judges a row by its shape and its words, before any number in it is read. */
cmx_status cmx_body_sort(cmx_body *body, const cmx_row *row, cmx_row_kind *kind, cmx_error *err);

/* A word stands where a number should. That is an error unless the row can be part of a footer. */
cmx_status cmx_body_word(cmx_body *body, const cmx_row *row, size_t column, cmx_row_kind *kind,
                         cmx_error *err);

/* Records the final verdict on a row. Data after a footer is an error. */
cmx_status cmx_body_count(cmx_body *body, const cmx_row *row, cmx_row_kind kind, cmx_error *err);

/* Adds what was skipped to the table's notes. */
void cmx_body_report(const cmx_body *body);

#endif
