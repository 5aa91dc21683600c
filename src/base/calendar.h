/* The Gregorian calendar. Days are counted from 1 January 1970. The C library's own calendar
 * differs between systems, and on Windows has no earlier days. */
#ifndef CMX_BASE_CALENDAR_H
#define CMX_BASE_CALENDAR_H

typedef struct {
    int year, month, day; /* month and day from 1 */
} cmx_date;

/* "January" and so on. */
extern const char *const cmx_month_names[12];

/* A day past the end of its month runs on into the next. */
int cmx_day_number(cmx_date date);
cmx_date cmx_date_of(int day);

/* From 0, for Monday. */
int cmx_weekday(int day);

/* The middle of a day, in years. */
double cmx_day_in_years(int day);

/* The day that a spreadsheet numbers 0, in each of its two systems. */
enum { CMX_SPREADSHEET_1900 = -25569, CMX_SPREADSHEET_1904 = -24107 };

#endif
