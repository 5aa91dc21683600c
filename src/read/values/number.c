#include "read/values/number.h"

#include "base/pool.h"
#include "base/text.h"

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
    *number =
        (cmx_number){(double)(int64_t)digits / powers[decimals], decimals ? *mark : '\0', 0, NULL};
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

/* Copies a text, with full-width ASCII and spaces made plain. False if it is too long. */
static bool narrow(const char *text, char *plain, size_t room)
{
    const unsigned char *in = (const unsigned char *)text;

    for (char *end = plain + room - 1; *in && plain < end; plain++) {
        bool is_wide =
            in[0] == 0xef && (in[1] == 0xbc || in[1] == 0xbd) && in[2] >= 0x80 && in[2] <= 0xbf;
        bool is_space = cmx_starts_with((const char *)in, "\u3000");

        *plain = (char)(is_wide    ? 0x20 + 0x40 * (in[1] - 0xbc) + in[2] - 0x80
                        : is_space ? ' '
                                   : *in);
        in += is_wide || is_space ? 3 : 1;
    }
    *plain = '\0';
    return !*in;
}

static const char *skip_space(const char *text)
{
    return text + (*text == ' ' ? 1 : cmx_starts_with(text, "\u00a0") ? 2 : 0);
}

/* Reads " 1/2" or "½", and returns what follows; the text itself if there is neither. */
static const char *read_fraction(const char *text, double *fraction)
{
    static const char *const eighths[] = {"⅛", "¼", "⅜", "½", "⅝", "¾", "⅞"};
    const char *top = skip_space(text), *slash = top + digits_at(top);

    *fraction = 0;
    for (size_t i = 0; i < CMX_COUNT(eighths); i++)
        if (cmx_starts_with(top, eighths[i])) {
            *fraction = (double)(i + 1) / 8;
            return top + strlen(eighths[i]);
        }
    if (top == text || slash == top || *slash != '/' || digits_at(slash + 1) > 2)
        return text;

    char *end;
    double over = (double)strtol(top, NULL, 10), under = (double)strtol(slash + 1, &end, 10);

    *fraction = over < under ? over / under : 0;
    return over < under ? end : text;
}

/* One spelling for each unit; NULL if the text is none. */
static const char *unit_named(const char *text)
{
    static const char *const units[][2] = {
        {"mm", "mm"}, {"cm", "cm"},   {"m", "m"},       {"um", "µm"},  {"µm", "µm"}, {"μm", "µm"},
        {"in", "in"}, {"inch", "in"}, {"inches", "in"}, {"\"", "in"},  {"mg", "mg"}, {"g", "g"},
        {"kg", "kg"}, {"oz", "oz"},   {"lb", "lb"},     {"lbs", "lb"}, {"㎜", "mm"}, {"㎝", "cm"}};

    size_t length = strlen(text);

    length -= length > 0 && text[length - 1] == '.';
    /* 2M and 3G are codes more often than metres and grams. */
    for (size_t i = 0; i < CMX_COUNT(units); i++)
        if (strlen(units[i][0]) == length &&
            (length > 1 ? strncasecmp : strncmp)(text, units[i][0], length) == 0)
            return units[i][1];
    return NULL;
}

static bool parse_general(const char *text, char decimal, cmx_number *number)
{
    char narrowed[76] = {0}, plain[sizeof narrowed + 4] = {0};
    cursor c = {narrowed, plain};
    double fraction = 0;

    if (!narrow(text, narrowed, sizeof narrowed))
        return false;
    text = narrowed;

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
    } else if (digits > 0 && !minus) {
        c.in = read_fraction(c.in, &fraction);
    }

    /* What is left may be an exponent, and a unit or a percent sign. */
    size_t exponent = *c.in == 'e' || *c.in == 'E' ? 1 + strspn(c.in + 1, "+-0123456789") : 0;
    cmx_text_put(c.out, c.in, exponent);
    c.in += exponent;
    if (digits == 0 || (*c.in && !cmx_text_is(skip_space(c.in), "%") &&
                        !(number->unit = unit_named(skip_space(c.in)))))
        return false;

    char *end;
    number->value = strtod(plain, &end) + fraction;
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

const char *cmx_unit_in_name(const char *name)
{
    size_t end = strlen(name), start;
    char word[8];

    end -= end > 0 && strchr(")]", name[end - 1]);
    for (start = end; start > 0 && !strchr(" _.([", name[start - 1]);)
        start--;
    cmx_text_put(word, name + start, start > 0 && end - start < sizeof word ? end - start : 0);
    return unit_named(word);
}
