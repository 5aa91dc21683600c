#include "base/calendar.h"

#include <math.h>

const char *const cmx_month_names[12] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};

enum { EPOCH_YEAR = 1970, THURSDAY = 3 };

static int leap_days_through(int year)
{
    return (int)(floor(year / 4.0) - floor(year / 100.0) + floor(year / 400.0));
}

int cmx_day_number(cmx_date date)
{
    static const int days_before[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    int last_february = date.month > 2 ? date.year : date.year - 1;

    return 365 * (date.year - EPOCH_YEAR) + leap_days_through(last_february) -
           leap_days_through(EPOCH_YEAR - 1) + days_before[date.month - 1] + date.day - 1;
}

cmx_date cmx_date_of(int day)
{
    /* It starts at a month that is surely not too early, and steps back. */
    cmx_date date = {EPOCH_YEAR + (int)floor((day + 2) / 365.2425), 12, 1};

    if (cmx_day_number((cmx_date){date.year, 1, 1}) > day)
        date.year--;
    while (cmx_day_number(date) > day)
        date.month--;
    date.day += day - cmx_day_number(date);
    return date;
}

int cmx_weekday(int day)
{
    return (day % 7 + 7 + THURSDAY) % 7;
}

double cmx_day_in_years(int day)
{
    int year = cmx_date_of(day).year, first = cmx_day_number((cmx_date){year, 1, 1});

    return year + (day - first + 0.5) / (cmx_day_number((cmx_date){year + 1, 1, 1}) - first);
}
