#include "read/values/size.h"

#include "base/text.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_LABEL = 64 };

bool cmx_parse_limit(const char *text, char decimal, double *limit)
{
    static const char *const infinities[] = {"Inf", "Infinity", "\u221e"};
    cmx_number number;

    if (cmx_parse_number(text, decimal, &number))
        *limit = number.value;
    else if (cmx_text_lookup(text + (*text == '-' || *text == '+'), infinities, 3) >= 0)
        *limit = *text == '-' ? -INFINITY : INFINITY;
    else
        return false;
    return true;
}

static bool parse_piece(const char *begin, const char *end, char decimal, double *limit)
{
    char piece[LONGEST_LABEL];

    while (begin < end && *begin == ' ')
        begin++;
    while (begin < end && end[-1] == ' ')
        end--;
    cmx_text_put(piece, begin, (size_t)(end - begin));
    return cmx_parse_limit(piece, decimal, limit);
}

/* Tries every place where `separator` could part two rising numbers. */
static bool parse_pair(const char *begin, const char *end, const char *separator, char decimal,
                       cmx_size *size)
{
    for (const char *at = strstr(begin, separator); at && at + strlen(separator) <= end;
         at = strstr(at + 1, separator))
        if (parse_piece(begin, at, decimal, &size->lower) &&
            parse_piece(at + strlen(separator), end, decimal, &size->upper) &&
            size->lower < size->upper && (isfinite(size->lower) || isfinite(size->upper)))
            return true;
    return false;
}

static bool parse_open(const char *text, const char *end, char decimal, cmx_size *size)
{
    static const struct {
        const char *before, *after;
        bool is_below;
    } forms[] = {{"<=", "", true},       {"\u2264", "", true},     {"<", "", true},
                 {"under", "", true},    {"below", "", true},      {"less than", "", true},
                 {"up to", "", true},    {"", "and under", true},  {"", "and below", true},
                 {"", "or less", true},  {"", "未満", true},       {"", "以下", true},
                 {">=", "", false},      {"\u2265", "", false},    {">", "", false},
                 {"over", "", false},    {"above", "", false},     {"more than", "", false},
                 {"", "+", false},       {"", "plus", false},      {"", "and over", false},
                 {"", "& over", false},  {"", "and above", false}, {"", "and up", false},
                 {"", "or more", false}, {"", "以上", false}};

    for (size_t i = 0; i < CMX_COUNT(forms); i++) {
        size_t before = strlen(forms[i].before), after = strlen(forms[i].after);
        double *limit = forms[i].is_below ? &size->upper : &size->lower;

        *size = (cmx_size){-INFINITY, INFINITY, CMX_OPEN};
        if (before + after < (size_t)(end - text) &&
            strncasecmp(text, forms[i].before, before) == 0 &&
            strncasecmp(end - after, forms[i].after, after) == 0 &&
            parse_piece(text + before, end - after, decimal, limit))
            return isfinite(*limit);
    }
    return false;
}

bool cmx_parse_label(const char *text, char decimal, cmx_size *size)
{
    static const char *const dashes[] = {"-<",    "-",      "\u2013",   "\u2014", " to ",   " to <",
                                         " bis ", " bis <", " \u00e0 ", "~",      "\uff5e", ".."};
    size_t length = strlen(text);
    const char *end = text + length;
    if (length < 2 || length >= LONGEST_LABEL ||
        (!strpbrk(text, "0123456789") && cmx_text_is_ascii(text)))
        return false;

    if (length > 4 && (strcmp(end - 2, "mm") == 0 || strcmp(end - 2, "cm") == 0))
        end -= 2 + (end[-3] == ' ');

    bool bracketed = strchr("([]", *text) && strchr(")][", end[-1]), found = false;
    if (!bracketed && parse_open(text, end, decimal, size))
        return true;
    if (bracketed) {
        text++;
        end--;
        found = parse_pair(text, end, ";", decimal, size) ||
                parse_pair(text, end, ", ", decimal, size) || parse_pair(text, end, ",", '.', size);
    }
    for (size_t i = 0; !found && i < CMX_COUNT(dashes); i++)
        found = parse_pair(text, end, dashes[i], decimal, size);
    size->form = isinf(size->upper - size->lower) ? CMX_OPEN : bracketed ? CMX_LIMITS : CMX_SPAN;
    return found;
}

bool cmx_parse_class_header(const char *text, char decimal, cmx_size *size)
{
    cmx_number number;

    text += *text == 'X' || *text == 'L';
    if (!cmx_parse_number(text, decimal, &number))
        return cmx_parse_label(text, decimal, size);
    *size = (cmx_size){number.value, number.value, CMX_NUMBER};
    return true;
}

bool cmx_is_numeric(const char *text)
{
    cmx_size size;

    return cmx_text_is(text, CMX_NO_SAVED_VALUE) || cmx_parse_limit(text, 0, &size.lower) ||
           cmx_parse_label(text, 0, &size);
}
