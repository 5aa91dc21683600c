#include "read/values/dates.h"

#include "base/calendar.h"
#include "base/pool.h"
#include "read/values/date_format.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_DATE = 64 };

typedef struct {
    const char *format, *order;
    const char *rival; /* another reading, which may make this one doubtful */
    cmx_dating doubt;
} form;

static const form forms[] = {
    {"%Y-%m-%d", "ymd", "%Y-%d-%m", CMX_DAY_OR_MONTH_LAST},
    {"%Y-%d-%m", .order = "ydm"},
    {"%d-%m-%Y", "dmy", "%m-%d-%Y", CMX_DAY_OR_MONTH_FIRST},
    {"%m-%d-%Y", .order = "mdy"},
    {"%d-%m-%y", "dmy", "%m-%d-%y", CMX_DAY_OR_MONTH_FIRST},
    {"%m-%d-%y", .order = "mdy"},
    {"%y-%m-%d", .order = "ymd"},
    {.format = "%d-%b-%Y"},
    {.format = "%d-%b-%y"},
    {.format = "%b-%d-%Y"},
    {.format = "%Y-%b-%d"},
    {.format = "%d%b%Y"},
    {.format = "%b-%Y"},
    {"%b-%y", NULL, "%b-%d", CMX_YEAR_OR_DAY},
    {.format = "%b%Y"},
    {"%b%y", NULL, "%b%d", CMX_YEAR_OR_DAY},
    {.format = "%Y-%b"},
    {"%Y-%m", NULL, "decimal", CMX_MONTH_OR_DECIMAL},
    {.format = "%m-%Y"},
    {.format = "%Y"},
    {.format = "serial"},
    {.format = "%Y%m"},
    {"%Y%m%d", .order = "ymd"},
    {"decimal", .order = "decimal"},
    {.format = "%b"},
};

/* R puts X before a header that starts with a digit; # sets a column aside. */
static const char *without_prefix(const char *text)
{
    return text + ((*text == 'X' || *text == '#') && isdigit((unsigned char)text[1]));
}

static bool is_letter(char c)
{
    return isalpha((unsigned char)c) || (signed char)c < 0;
}

/* The English for a month as German, French and Spanish spreadsheets shorten it; or NULL. */
static const char *in_english(const char *word, size_t length)
{
    static const char *const pairs[][2] = {
        {"janv", "jan"}, {"ene", "jan"},  {"févr", "feb"}, {"mär", "mar"},  {"märz", "mar"},
        {"mrz", "mar"},  {"mars", "mar"}, {"avr", "apr"},  {"abr", "apr"},  {"mai", "may"},
        {"juin", "jun"}, {"juni", "jun"}, {"juil", "jul"}, {"juli", "jul"}, {"août", "aug"},
        {"ago", "aug"},  {"sept", "sep"}, {"okt", "oct"},  {"dez", "dec"},  {"déc", "dec"},
        {"dic", "dec"}};

    for (size_t i = 0; i < CMX_COUNT(pairs); i++)
        if (strlen(pairs[i][0]) == length && strncasecmp(word, pairs[i][0], length) == 0)
            return pairs[i][1];
    return NULL;
}

/* Makes every run of separators one dash, and drops the time of day. */
static void simplify(const char *text, char simple[LONGEST_DATE])
{
    const char *colon = strchr(text, ':'), *end = colon ? colon : text + strlen(text);
    size_t n = 0;

    while (colon && end > text && *end != ' ' && *end != 'T')
        end--;
    for (text = without_prefix(text); text < end && n + 4 < LONGEST_DATE; text++) {
        size_t letters = 0;
        while (text + letters < end && is_letter(text[letters]))
            letters++;

        const char *month = n > 0 && is_letter(simple[n - 1]) ? NULL : in_english(text, letters);
        if (month) {
            memcpy(simple + n, month, strlen(month) + 1);
            n += strlen(month);
            text += letters - 1;
        } else if (isalnum((unsigned char)*text)) {
            simple[n++] = *text;
        } else if (n > 0 && simple[n - 1] != '-') {
            simple[n++] = '-';
        }
    }
    simple[n - (n > 0 && simple[n - 1] == '-')] = '\0';
}

static double parse(const char *text, const char *format)
{
    char simple[LONGEST_DATE], *end;
    if (*format == '%') {
        simplify(text, simple);
        return cmx_parse_date(simple, format);
    }

    double number = strtod(without_prefix(text), &end);
    if (strcmp(format, "decimal") == 0)
        return !*end && number > 1700 && number < 2200 ? number : NAN;
    /* A spreadsheet's day number, from 1941 to 2091. */
    if (*end || !(number > 15000 && number < 70000))
        return NAN;
    return cmx_day_in_years(CMX_SPREADSHEET_1900 + (int)number);
}

static bool parse_all(const char *const *texts, size_t n, const char *format, bool as_typed,
                      double *years)
{
    for (size_t i = 0; i < n; i++) {
        years[i] = as_typed ? cmx_parse_date(texts[i], format) : NAN;
        if (isnan(years[i]))
            years[i] = as_typed ? cmx_parse_date(without_prefix(texts[i]), format)
                                : parse(texts[i], format);
        if (isnan(years[i]))
            return false;
    }
    return true;
}

static bool starts_in_english(const char *text)
{
    for (int month = 0; month < 12; month++)
        if (strncasecmp(text, cmx_month_names[month], 3) == 0)
            return true;
    return false;
}

/* How the rival reading of all the texts compares with the first. */
typedef struct {
    bool is_possible, differs;
    bool orders_better; /* only it has them rising, as they are listed */
    bool has_one_month; /* in the first, all the dates of a year fall in one month */
    bool is_foreign;    /* some month is not English, so its day would come first */
    bool has_one_digit; /* some text ends in one */
} rivalry;

static rivalry compare_rival(const char *const *texts, size_t n, const form *f, const double *years)
{
    rivalry r = {.has_one_month = n > 2};
    bool rises = true, rival_rises = true;
    double before = -INFINITY;

    for (size_t i = 0; i < n; i++) {
        double other = parse(texts[i], f->rival);
        const char *dot = strrchr(texts[i], '.');

        if (isnan(other))
            return (rivalry){0};
        r.differs |= other != years[i];
        r.is_foreign |= !starts_in_english(texts[i]);
        r.has_one_digit |= dot && strlen(dot) == 2;
        r.has_one_month &= fabs(remainder(years[i] - years[0], 1)) < 12.5 / 365 &&
                           (i == 0 || n > 5 || floor(years[i]) == floor(years[0]));
        rises &= i == 0 || years[i] >= years[i - 1];
        rival_rises &= other >= before;
        before = other;
    }
    r.is_possible = true;
    r.orders_better = rival_rises && !rises && n > 2;
    return r;
}

static bool is_in_doubt(const char *const *texts, size_t n, const form *f, const double *years)
{
    rivalry r = f->rival ? compare_rival(texts, n, f, years) : (rivalry){0};

    if (!r.is_possible || !r.differs)
        return false;
    switch (f->doubt) {
    case CMX_DAY_OR_MONTH_FIRST:
        /* Those who write 01.06.2021 with dots put the day first. R's X headers get dots from any
         * mark. */
        return !strchr(texts[0], '.') || texts[0][0] == 'X';
    case CMX_DAY_OR_MONTH_LAST:
        return r.has_one_month || (r.orders_better && !strchr(texts[0], '-'));
    case CMX_MONTH_OR_DECIMAL:
        return r.has_one_digit;
    default:
        /* A spreadsheet writes a month and a year as Jan-15. */
        return !r.is_foreign && (r.orders_better || !strpbrk(texts[0], "-'"));
    }
}

cmx_dating cmx_read_dates(const char *const *texts, size_t n, const char *format, double *years)
{
    if (format && strchr(format, '%'))
        return parse_all(texts, n, format, true, years) ? CMX_DATED : CMX_UNDATED;

    for (const form *f = forms; f < forms + CMX_COUNT(forms); f++) {
        if ((format && !(f->order && strcasecmp(format, f->order) == 0)) ||
            !parse_all(texts, n, f->format, false, years))
            continue;
        if (strcmp(f->format, "%b") == 0)
            return CMX_MONTHS_ONLY;
        return !format && is_in_doubt(texts, n, f, years) ? f->doubt : CMX_DATED;
    }
    return CMX_UNDATED;
}
