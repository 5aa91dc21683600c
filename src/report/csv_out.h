/* CSV that opens rightly in R and in a spreadsheet, and in which no text can run as a formula. */
#ifndef CMX_REPORT_CSV_OUT_H
#define CMX_REPORT_CSV_OUT_H

#include <stdbool.h>
#include <stdio.h>

/* Start with only `out` set. */
typedef struct {
    FILE *out;
    bool in_row;
} cmx_csv;

/* Spreadsheets take a file for UTF-8 only if it starts with this. Plain ASCII is better without. */
void cmx_csv_mark_unicode(cmx_csv *csv);

void cmx_csv_text(cmx_csv *csv, const char *text);
/* Blank unless finite. */
void cmx_csv_number(cmx_csv *csv, double value);
/* Cells that are ready to write, with their commas. */
void cmx_csv_raw(cmx_csv *csv, const char *cells);
void cmx_csv_end_row(cmx_csv *csv);

#endif
