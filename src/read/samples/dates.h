/* Finds the date in the samples' names. */
#ifndef CMX_READ_SAMPLES_DATES_H
#define CMX_READ_SAMPLES_DATES_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { CMX_UNDATED, CMX_DATED, CMX_DAY_OR_MONTH_FIRST, CMX_MONTHS_ONLY } cmx_dating;

/* Reads n texts, all in one form, as years with a fraction. `format` is NULL, one of dmy, mdy, ymd
 * and ydm, or a format for cmx_parse_date. Where the order is open, the dates are read day first.
 */
cmx_dating cmx_read_dates(const char *const *texts, size_t n, const char *format, double *years);

#endif
