/* A workbook's number formats and strings (ECMA-376 part 1, 18.8.30 and 22.9.2.19). */
#ifndef CMX_READ_CELLS_FORMATS_H
#define CMX_READ_CELLS_FORMATS_H

#include <stdbool.h>
#include <stddef.h>

/* What a format shows of a number, as bits. */
typedef enum { CMX_AS_NUMBER, CMX_AS_DATE, CMX_AS_TIME, CMX_AS_DATE_AND_TIME } cmx_shown;

cmx_shown cmx_built_in_format(unsigned long id);
cmx_shown cmx_format_code(const char *code);

enum { CMX_SHOWN_ROOM = 48 };

/* A stored number as the text that a CSV file would hold: 1.1, 2021-05-13 or 2021-05-13 06:30. */
const char *cmx_shown_text(const char *stored, cmx_shown shown, bool epoch_1904,
                           char text[CMX_SHOWN_ROOM]);

/* Replaces each _xHHHH_ by its character. Returns the new length. */
size_t cmx_unescape(char *text);

#endif
