#include "read/cells/delimited.h"

#include "read/options.h"

#include <csv.h>
#include <errno.h>
#include <string.h>

enum { CHUNK = 1 << 15 };

/* A quote within a cell that is not quoted, as in 2" mesh, is only text. libcsv would refuse it, or
 * without its strict mode swallow rows, so it passes through as this byte. */
enum { PLAIN_QUOTE = 0x1d };

typedef enum {
    LINE_START,
    CELL_START,
    IN_TEXT,
    IN_QUOTES,
    AFTER_QUOTES,
    AFTER_HASH,
    IN_COMMENT
} place;

typedef struct {
    cmx_row_builder builder;
    cmx_row_sink *sink;
    cmx_error *err;
    cmx_status status;
    uint32_t line; /* that the parser has reached */
    char delimiter;
    place place; /* at the end of the last chunk */
    bool aligned, after_return, quotes_seen;
} scan;

static uint32_t line_breaks(const char *text, size_t length)
{
    uint32_t breaks = 0;

    for (size_t i = 0; i < length; i++)
        breaks += text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'));
    return breaks;
}

static bool is_over(const scan *s)
{
    return s->status != CMX_OK || s->sink->done;
}

static void end_cell(void *text, size_t length, void *context)
{
    scan *s = context;

    /* In aligned text the gap between two spaces comes as NULL, and is no cell. */
    if (is_over(s) || (s->aligned && !text))
        return;
    if (s->quotes_seen && text) {
        s->line += line_breaks(text, length);
        for (char *p = text; (p = memchr(p, PLAIN_QUOTE, length - (size_t)(p - (char *)text)));)
            *p = '"';
    }
    s->status = cmx_row_add(&s->builder, text ? text : "", length, s->err);
}

static void end_row(int terminator, void *context)
{
    scan *s = context;
    bool second_half = s->after_return && terminator == '\n' && s->builder.row.n == 0;

    s->after_return = terminator == '\r';
    if (is_over(s) || second_half)
        return;
    s->status = cmx_row_deliver(&s->builder, s->sink, s->err);
    s->builder.row.line = ++s->line;
    if (s->line == UINT32_MAX)
        s->status = cmx_fail(s->err, CMX_ERR_INPUT, "%s has over 4 billion lines. Tally it first.",
                             s->builder.file);
}

static int never_a_space(unsigned char c)
{
    (void)c;
    return 0;
}

static cmx_status bad_quote(const scan *s)
{
    return cmx_fail(s->err, CMX_ERR_INPUT,
                    "%s, line %u: a double quote is misplaced or never closed. A cell that begins "
                    "with one must end with one, and any between them must be doubled.",
                    s->builder.file, s->line);
}

static place place_after(place before, char c, char delimiter)
{
    bool at_start = before == LINE_START || before == CELL_START;

    if (before == IN_QUOTES)
        return c == '"' ? AFTER_QUOTES : IN_QUOTES;
    if (c == '\n' || c == '\r')
        return LINE_START;
    if (before == IN_COMMENT || (before == AFTER_HASH && (c == ' ' || c == '#' || c == '/')))
        return IN_COMMENT;
    if (c == delimiter || (at_start && (c == ' ' || c == '\t')))
        return CELL_START;
    if (c == '"' && (at_start || before == AFTER_QUOTES))
        return IN_QUOTES;
    return before == LINE_START && (c == '#' || c == '/') ? AFTER_HASH : IN_TEXT;
}

static void hide_plain_quotes(char *chunk, size_t length, scan *s)
{
    size_t i = 0;

    /* Without quotes only the last line can matter. */
    if (s->place != IN_QUOTES && !memchr(chunk, '"', length))
        for (i = length - 1; i > 0 && chunk[i] != '\n' && chunk[i] != '\r';)
            i--;
    for (; i < length; i++) {
        s->place = place_after(s->place, chunk[i], s->delimiter);
        if (chunk[i] == '"' && (s->place == IN_TEXT || s->place == IN_COMMENT))
            chunk[i] = PLAIN_QUOTE;
    }
}

static void parse_chunk(struct csv_parser *parser, char *chunk, size_t length, scan *s)
{
    if (memchr(chunk, '\0', length)) {
        s->status = cmx_fail(s->err, CMX_ERR_INPUT,
                             "%s is not UTF-8 text. If it was saved as \"Unicode text\", add "
                             "--encoding UTF-16; otherwise save it as CSV or .xlsx.",
                             s->builder.file);
        return;
    }
    for (size_t i = 0; s->aligned && i < length; i++)
        if (chunk[i] == '\t')
            chunk[i] = ' ';
    s->quotes_seen |= memchr(chunk, '"', length) != NULL;
    hide_plain_quotes(chunk, length, s);

    size_t parsed = csv_parse(parser, chunk, length, end_cell, end_row, s);
    if (is_over(s))
        return;
    if (parsed < length)
        s->status = csv_error(parser) == CSV_EPARSE ? bad_quote(s) : cmx_no_memory(s->err);
    else if (csv_get_buffer_size(parser) > CMX_MAX_FIELD + CHUNK)
        s->status = cmx_cell_too_long(s->builder.file, s->line, s->err);
}

static double bytes_left(FILE *stream)
{
    long here = ftell(stream), end = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : here;

    fseek(stream, here, SEEK_SET);
    return (double)(end - here);
}

cmx_status cmx_scan_delimited(FILE *stream, const char *file, char delimiter, cmx_row_sink *sink,
                              cmx_error *err)
{
    scan s = {
        .sink = sink, .err = err, .line = 1, .delimiter = delimiter, .aligned = delimiter == ' '};
    struct csv_parser parser;

    s.status = cmx_row_builder_init(&s.builder, file, err);
    s.builder.row.line = 1;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, CHUNK);
    if (s.aligned)
        csv_set_space_func(&parser, never_a_space);

    char chunk[CHUNK];
    double left = sink->progress.show ? bytes_left(stream) : 0, seen = 0;
    for (size_t length; !is_over(&s) && (length = fread(chunk, 1, sizeof chunk, stream)) > 0;) {
        parse_chunk(&parser, chunk, length, &s);
        seen += (double)length;
        cmx_progress_show(sink->progress, "Reading", seen < left ? seen / left : 1);
    }
    if (!is_over(&s) && ferror(stream))
        s.status = cmx_fail(err, CMX_ERR_SYSTEM, "cannot read %s: %s", file, strerror(errno));
    if (!is_over(&s) && csv_fini(&parser, end_cell, end_row, &s) != 0)
        s.status = bad_quote(&s);

    csv_free(&parser);
    cmx_pool_free(&s.builder.pool);
    return s.status;
}
