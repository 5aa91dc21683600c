/* Finds the date in the samples' names. */
#ifndef CMX_READ_VALUES_DATES_H
#define CMX_READ_VALUES_DATES_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    CMX_UNDATED,
    CMX_DATED,
    CMX_MONTHS_ONLY,

    /* They could be read in two ways. */
    CMX_DAY_OR_MONTH_FIRST,
    CMX_DAY_OR_MONTH_LAST,
    CMX_MONTH_OR_DECIMAL,
    CMX_YEAR_OR_DAY,
    CMX_N_DATINGS
} cmx_dating;

static inline bool cmx_is_doubtful(cmx_dating dating)
{
    return dating >= CMX_DAY_OR_MONTH_FIRST;
}

/* Reads n texts, all in one form, as years with a fraction. `format` is NULL, one of dmy, mdy, ymd,
 * ydm and decimal, or a format for cmx_parse_date.
 */
cmx_dating cmx_read_dates(const char *const *texts, size_t n, const char *format, double *years);

#endif
