#include "read/samples/dates.h"

#include "base/calendar.h"
#include "base/pool.h"
#include "read/samples/date_format.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_DATE = 64 };

typedef struct {
    const char *format, *order;
    const char *rival; /* another reading that would make this one doubtful */
} form;

static const form forms[] = {
    {"%Y-%m-%d", "ymd", NULL},
    {"%Y-%d-%m", "ydm", NULL},
    {"%d-%m-%Y", "dmy", "%m-%d-%Y"},
    {"%m-%d-%Y", "mdy", NULL},
    {"%d-%m-%y", "dmy", "%m-%d-%y"},
    {"%m-%d-%y", "mdy", NULL},
    {"%y-%m-%d", "ymd", NULL},
    {"%d-%b-%Y", NULL, NULL},
    {"%d-%b-%y", NULL, NULL},
    {"%b-%d-%Y", NULL, NULL},
    {"%Y-%b-%d", NULL, NULL},
    {"%d%b%Y", NULL, NULL},
    {"%b-%Y", NULL, NULL},
    {"%b-%y", NULL, NULL},
    {"%b%Y", NULL, NULL},
    {"%b%y", NULL, NULL},
    {"%Y-%b", NULL, NULL},
    {"%Y-%m", NULL, NULL},
    {"%m-%Y", NULL, NULL},
    {"%Y", NULL, NULL},
    {"serial", NULL, NULL},
    {"%Y%m", NULL, NULL},
    {"%Y%m%d", "ymd", NULL},
    {"decimal", NULL, NULL},
    {"%b", NULL, NULL},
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

static bool rival_differs(const char *const *texts, size_t n, const form *f, const double *years)
{
    bool differs = false;

    /* Those who write 01.06.2021 with dots put the day first. R's X headers get dots from any mark.
     */
    if (!f->rival || (strchr(texts[0], '.') && texts[0][0] != 'X'))
        return false;
    for (size_t i = 0; i < n; i++) {
        double other = parse(texts[i], f->rival);

        if (isnan(other))
            return false;
        differs |= other != years[i];
    }
    return differs;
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
        return !format && rival_differs(texts, n, f, years) ? CMX_DAY_OR_MONTH_FIRST : CMX_DATED;
    }
    return CMX_UNDATED;
}
