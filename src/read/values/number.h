/* Numbers as people write them. */
#ifndef CMX_READ_VALUES_NUMBER_H
#define CMX_READ_VALUES_NUMBER_H

#include <stdbool.h>

typedef struct {
    double value;
    char mark;        /* the decimal mark that this spelling proves, or 0 */
    char doubtful;    /* in 1,234 or 1.234: the character that may be either kind of separator */
    const char *unit; /* such as "mm", if one follows it; otherwise NULL */
} cmx_number;

/* Reads a whole, finite number, with either decimal mark and any thousands separator, in ASCII or
 * full-width digits, and perhaps with a fraction (12 1/2) or a unit. A doubtful
 * separator is a decimal mark unless `decimal` names the other. */
bool cmx_parse_number(const char *text, char decimal, cmx_number *number);

/* Only the commonest spelling, 123.45 or 123,45, and only where it is beyond doubt. */
bool cmx_parse_plain(const char *text, cmx_number *number);

/* The usual spellings of a missing value, and spreadsheet errors. */
bool cmx_is_missing(const char *text);

/* The unit of a header such as "length_mm" or "Mass (g)"; or NULL. */
const char *cmx_unit_in_name(const char *name);

#endif
