#include "read/table/number.h"

#include "base/text.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static size_t digits_at(const char *text)
{
    size_t n = 0;

    while (cmx_is_digit(text[n]))
        n++;
    return n;
}

/* Both parts of this division are exact, so it rounds as strtod does,
 * in a quarter of the time. */
bool cmx_parse_plain(const char *text, cmx_number *number)
{
    static const double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    uint64_t digits = 0;
    const char *p = text, *mark = NULL;

    for (;; p++) {
        if (cmx_is_digit(*p))
            digits = 10 * digits + (uint64_t)(*p - '0');
        else if ((*p == '.' || *p == ',') && !mark)
            mark = p;
        else
            break;
    }
    ptrdiff_t decimals = mark ? p - mark - 1 : 0, length = p - text - (mark != NULL);
    if (*p || length == 0 || length > 15 || (decimals == 3 && mark - text <= 3))
        return false;
    *number = (cmx_number){(double)(int64_t)digits / powers[decimals], decimals ? *mark : '\0', 0};
    return true;
}

/* The length of a thousands separator that is followed by exactly three digits, or 0. */
static size_t group_separator_at(const char *text)
{
    static const char *const separators[] = {",",      ".",      " ",      "'",
                                             "\u2019", "\u00a0", "\u202f", "\u2009"};

    for (size_t i = 0; *text && i < CMX_COUNT(separators); i++) {
        size_t length = strlen(separators[i]);

        if (strncmp(text, separators[i], length) == 0 && digits_at(text + length) == 3)
            return length;
    }
    return 0;
}

typedef struct {
    const char *in;
    char *out;
} cursor;

static size_t copy_digits(cursor *c)
{
    size_t n = digits_at(c->in);

    c->out = cmx_text_put(c->out, c->in, n);
    c->in += n;
    return n;
}

static void copy_groups(cursor *c, char decimal, cmx_number *number)
{
    const char *first = c->in;
    size_t length = group_separator_at(first);
    bool punctuation = *first == '.' || *first == ',';
    if (length == 0)
        return;

    if (punctuation && first[4] != '.' && first[4] != ',') {
        bool has_exponent = first[4] == 'e' || first[4] == 'E';

        number->doubtful = has_exponent ? '\0' : *first;
        if (has_exponent || !decimal || decimal == *first)
            return;
    } else if (punctuation) {
        number->mark = *first == '.' ? ',' : '.';
    }
    while (strncmp(c->in, first, length) == 0 && digits_at(c->in + length) == 3) {
        c->in += length;
        copy_digits(c);
    }
}

static bool parse_general(const char *text, char decimal, cmx_number *number)
{
    char plain[80];
    cursor c = {text, plain};
    if (strlen(text) > sizeof plain - 4)
        return false;

    *number = (cmx_number){0};
    size_t minus = *text == '-' ? 1 : strncmp(text, "\u2212", 3) == 0 ? 3 : 0;
    *c.out++ = minus ? '-' : '+';
    c.in += minus ? minus : *text == '+';

    bool leading_zero = *c.in == '0';
    size_t digits = copy_digits(&c);
    if (digits >= 1 && digits <= 3 && !leading_zero)
        copy_groups(&c, decimal, number);
    if (*c.in == '.' || *c.in == ',') {
        if (number->mark && number->mark != *c.in)
            return false;
        number->mark = number->doubtful ? '\0' : *c.in;
        *c.out++ = '.';
        c.in++;
        digits += copy_digits(&c);
    }

    /* What is left may be an exponent, and a percent sign. */
    size_t exponent = *c.in == 'e' || *c.in == 'E' ? 1 + strspn(c.in + 1, "+-0123456789") : 0;
    cmx_text_put(c.out, c.in, exponent);
    c.in += exponent;
    if (digits == 0 || (*c.in && strcmp(c.in, "%") != 0 && strcmp(c.in, " %") != 0))
        return false;

    char *end;
    number->value = strtod(plain, &end);
    return !*end && isfinite(number->value);
}

bool cmx_parse_number(const char *text, char decimal, cmx_number *number)
{
    return cmx_parse_plain(text, number) || parse_general(text, decimal, number);
}

bool cmx_is_missing(const char *text)
{
    static const char *const spellings[] = {
        "NA",      "N/A",     "N.A.", "N.A",  "<NA>",   "NaN",    "NULL",
        "None",    "nil",     "ND",   "N.D.", "N/D",    "\\N",    ".",
        "-",       "--",      "---",  "?",    "\u2013", "\u2014", "missing",
        "no data", "unknown", "-99",  "-999", "-9999",  "-999.0", "-9999.0"};

    if (cmx_is_digit(*text))
        return false;
    /* #N/A, #DIV/0! and the like, in any language; and LibreOffice's Err:502. */
    if (*text == '#')
        return text[1] && !cmx_is_digit(text[1]) && !strpbrk(text, " abcdefghijklmnopqrstuvwxyz");
    return !*text || strncmp(text, "Err:", 4) == 0 ||
           cmx_text_lookup(text, spellings, CMX_COUNT(spellings)) >= 0;
}
