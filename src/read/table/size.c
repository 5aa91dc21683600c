#include "read/table/size.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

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
    static const char *const signs[] = {"<=", "\u2264", "<", ">=", "\u2265", ">"};

    *size = (cmx_size){-INFINITY, INFINITY, CMX_OPEN};
    for (size_t i = 0; i < CMX_COUNT(signs); i++)
        if (strncmp(text, signs[i], strlen(signs[i])) == 0) {
            double *limit = i < 3 ? &size->upper : &size->lower;
            return parse_piece(text + strlen(signs[i]), end, decimal, limit) && isfinite(*limit);
        }
    return end[-1] == '+' && parse_piece(text, end - 1, decimal, &size->lower) &&
           isfinite(size->lower);
}

bool cmx_parse_label(const char *text, char decimal, cmx_size *size)
{
    static const char *const dashes[] = {"-<",    "-",      "\u2013",   "\u2014", " to ",   " to <",
                                         " bis ", " bis <", " \u00e0 ", "~",      "\uff5e", ".."};
    size_t length = strlen(text);
    const char *end = text + length;
    if (length < 2 || length >= LONGEST_LABEL)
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
