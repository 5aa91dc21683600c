#include "plot/lettering.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LINES = 3 };

static const double mm_per_point = 25.4 / 72;

/* Within double quotes gnuplot runs backquotes and reads escapes, so those become octal. Version
 * 5.4 lets an octal escape take a fourth digit, so the digits after one are escaped too. */
static const char *quote(cmx_pool *pool, const char *text, bool drawn)
{
    char *quoted = cmx_pool_alloc(pool, 7 * strlen(text) + 3, 1), *end = quoted;
    bool escaped = false;
    if (!quoted)
        return "\"\"";

    *end++ = '"';
    for (const char *p = text; *p; p++) {
        unsigned char c = (unsigned char)*p;

        escaped = c < ' ' || strchr("\"\\`@", c) || (escaped && c >= '0' && c <= '9');
        end += snprintf(end, 5, escaped ? "\\%03o" : "%c", c);
        /* gnuplot 6 would draw \U+00E9 as é; an invisible word joiner prevents it. */
        if (drawn && strncmp(p, "\\U+", 3) == 0)
            end = cmx_text_put(end, "\u2060", strlen("\u2060"));
    }
    *end = '"';
    return quoted;
}

const char *cmx_quoted(cmx_pool *pool, const char *text)
{
    return quote(pool, cmx_text_printable(pool, text), true);
}

const char *cmx_quoted_lines(cmx_pool *pool, const char *lines)
{
    return quote(pool, lines, true);
}

const char *cmx_quoted_name(cmx_pool *pool, const char *name)
{
    return quote(pool, name, false);
}

double cmx_lettering_width(const char *text, double points)
{
    double ems = 0.58 * cmx_text_width(text);

    for (const char *p = text; *p; p++)
        ems += strchr("mwMW%@", *p)          ? 0.35
               : *p >= 'A' && *p <= 'Z'      ? 0.12
               : strchr("iljtfr .,()-/", *p) ? -0.22
                                             : 0;
    return ems * points * mm_per_point;
}

static bool continues_character(char c)
{
    return ((unsigned char)c & 0xc0) == 0x80;
}

/* How many bytes fit, counted from the start of the text or from its end. */
static size_t bytes_fitting(const char *text, double points, double width, bool from_end)
{
    size_t length = strlen(text), fitting = 0;

    while (fitting < length) {
        size_t n = 1;
        char character[8];

        while (fitting + n < length && n < 4 &&
               continues_character(text[from_end ? length - fitting - n : fitting + n]))
            n++;
        cmx_text_put(character, text + (from_end ? length - fitting - n : fitting), n);
        width -= cmx_lettering_width(character, points);
        if (width < 0)
            break;
        fitting += n;
    }
    return fitting;
}

const char *cmx_shortened(cmx_pool *pool, const char *text, double points, double width)
{
    if (cmx_lettering_width(text, points) <= width)
        return text;

    double half = (width - points * mm_per_point) / 2;
    return cmx_pool_format(pool, "%.*s\u2026%s", (int)bytes_fitting(text, points, half, false),
                           text, text + strlen(text) - bytes_fitting(text, points, half, true));
}

const char *cmx_wrapped(cmx_pool *pool, const char *text, double points, double width, int *lines)
{
    const char *result = "";

    text = cmx_text_printable(pool, text);
    for (*lines = 0; *text; ++*lines, text += strspn(text, " ")) {
        bool last = *lines + 1 == MOST_LINES;
        size_t length = last ? strlen(text) : bytes_fitting(text, points, width, false);
        size_t space = length;

        while (text[length] && space > 0 && text[space] != ' ')
            space--;
        if (space > 0)
            length = space;
        result = cmx_text_join(pool, result, "\n",
                               cmx_shortened(pool, cmx_pool_format(pool, "%.*s", (int)length, text),
                                             points, 1.001 * width));
        text += length;
    }
    return result;
}
