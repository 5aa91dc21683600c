#include "read/values/date_format.h"

#include "base/calendar.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>
#include <time.h>

enum {
    YEAR,
    MONTH,
    DAY,
    DAY_OF_YEAR,
    ISO_WEEK,
    MONDAY_WEEK,
    SUNDAY_WEEK,
    WEEKDAY,
    UNUSED,
    N_FIELDS
};
enum { UNSET = -1, NO_YEAR = 2000, FIRST_YEAR = 1700, LAST_YEAR = 2200 };

/* No sample is from the future, so 68 is 1968, and not 2068 as POSIX has it. */
static int year_ending_in(int digits)
{
    int next_year = cmx_date_of((int)(time(NULL) / 86400)).year + 1;

    return next_year - (next_year - digits) % 100;
}

static const struct {
    const char *letters;
    int field, least, most;
} numbers[] = {
    {"YG", YEAR, 0, 9999},     {"yg", YEAR, 0, 99},        {"m", MONTH, 1, 12},
    {"de", DAY, 1, 31},        {"j", DAY_OF_YEAR, 1, 366}, {"V", ISO_WEEK, 1, 53},
    {"W", MONDAY_WEEK, 0, 53}, {"U", SUNDAY_WEEK, 0, 53},  {"u", WEEKDAY, 1, 7},
    {"w", WEEKDAY, 0, 6},      {"HkIl", UNUSED, 0, 24},    {"MS", UNUSED, 0, 61},
};

static const struct {
    const char *letters, *meaning;
} shorthands[] = {{"F", "%Y-%m-%d"},    {"Dx", "%m/%d/%y"},      {"TX", "%H:%M:%S"}, {"R", "%H:%M"},
                  {"r", "%I:%M:%S %p"}, {"c", "%a %b %e %T %Y"}, {"nt", " "}};

/* Each of these returns what follows the part that it read, or NULL. */

static const char *read_number(const char *text, int least, int most, int *value)
{
    text += strspn(text, " ");
    if (!cmx_is_digit(*text))
        return NULL;

    /* It stops where another digit could not fit, so that 20210513 needs no separators. */
    *value = 0;
    for (int room = most; room > 0 && cmx_is_digit(*text) && 10 * *value <= most; room /= 10)
        *value = 10 * *value + (*text++ - '0');
    return *value >= least && *value <= most ? text : NULL;
}

/* A name in full or its first three letters. They are numbered from 1. */
static const char *read_name(const char *text, const char *const *names, int n, int *value)
{
    for (*value = 1; *value <= n; ++*value) {
        const char *name = names[*value - 1];

        if (strncasecmp(text, name, strlen(name)) == 0)
            return text + strlen(name);
        if (strlen(name) > 3 && strncasecmp(text, name, 3) == 0)
            return text + 3;
    }
    return NULL;
}

static const char *read_field(const char *text, char letter, int *fields)
{
    static const char *const weekdays[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                           "Friday", "Saturday", "Sunday"};

    for (size_t i = 0; i < CMX_COUNT(numbers); i++)
        if (strchr(numbers[i].letters, letter)) {
            text = read_number(text, numbers[i].least, numbers[i].most, &fields[numbers[i].field]);
            if (letter == 'y' || letter == 'g')
                fields[YEAR] = year_ending_in(fields[YEAR]);
            return text;
        }
    if (strchr("bBh", letter))
        return read_name(text, cmx_month_names, 12, &fields[MONTH]);
    if (strchr("aA", letter))
        return read_name(text, weekdays, 7, &fields[WEEKDAY]);
    if (letter == 'p')
        return read_name(text, (const char *[]){"AM", "PM"}, 2, &fields[UNUSED]);
    if (letter == 'z' || letter == 'Z')
        return text + strcspn(text, " ");
    return letter == '%' && *text == '%' ? text + 1 : NULL;
}

static const char *meaning_of(char letter)
{
    for (size_t i = 0; i < CMX_COUNT(shorthands); i++)
        if (strchr(shorthands[i].letters, letter))
            return shorthands[i].meaning;
    return NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): shorthands are at most two deep. */
static const char *read_fields(const char *text, const char *format, int *fields)
{
    for (; text && *format; format++) {
        if (isspace((unsigned char)*format)) {
            text += strspn(text, " \t");
        } else if (*format != '%') {
            text = *text == *format ? text + 1 : NULL;
        } else {
            format += 1 + strspn(format + 1, "-_0EO"); /* flags only matter in writing */
            if (!*format)
                return NULL;
            if (meaning_of(*format))
                text = read_fields(text, meaning_of(*format), fields);
            else
                text = read_field(text, *format, fields);
        }
    }
    return text;
}

/* The day within a numbered week. Week 1 is the first that begins on or after `earliest`, and
 * weeks begin on the weekday `first`, which is 0 for Monday. */
static int day_in_week(int week, int earliest, int first, int weekday)
{
    int start = earliest + (first - cmx_weekday(earliest) + 7) % 7 + 7 * (week - 1);

    return start + (weekday == UNSET ? 3 : (weekday - 1 - first + 14) % 7);
}

/* False if there is no such day. */
static bool find_day(const int *fields, int *day)
{
    cmx_date date = {fields[YEAR], fields[MONTH], fields[DAY]};
    int new_year = cmx_day_number((cmx_date){date.year, 1, 1});

    if (date.day == UNSET && fields[ISO_WEEK] != UNSET) {
        *day = day_in_week(fields[ISO_WEEK], new_year - 3, 0, fields[WEEKDAY]);
        /* A week belongs to the year of its Thursday. */
        return cmx_date_of(*day - cmx_weekday(*day) + 3).year == date.year;
    }
    if (date.day == UNSET && fields[MONDAY_WEEK] != UNSET) {
        *day = day_in_week(fields[MONDAY_WEEK], new_year, 0, fields[WEEKDAY]);
    } else if (date.day == UNSET && fields[SUNDAY_WEEK] != UNSET) {
        *day = day_in_week(fields[SUNDAY_WEEK], new_year, 6, fields[WEEKDAY]);
    } else if (fields[DAY_OF_YEAR] != UNSET) {
        *day = new_year + fields[DAY_OF_YEAR] - 1;
        return cmx_date_of(*day).year == date.year;
    } else {
        if (date.day == UNSET)
            date.day = date.month == UNSET ? 2 : 15;
        if (date.month == UNSET)
            date.month = 7;
        *day = cmx_day_number(date);
        return cmx_date_of(*day).day == date.day;
    }
    return true;
}

double cmx_parse_date(const char *text, const char *format)
{
    int fields[N_FIELDS] = {[YEAR] = NO_YEAR}, day;

    for (int field = MONTH; field < N_FIELDS; field++)
        fields[field] = UNSET;

    const char *end = read_fields(text, format, fields);
    if (!end || *end || fields[YEAR] < FIRST_YEAR || fields[YEAR] > LAST_YEAR ||
        !find_day(fields, &day))
        return NAN;
    return cmx_day_in_years(day);
}
