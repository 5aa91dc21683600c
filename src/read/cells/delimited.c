#include "read/cells/delimited.h"

#include "read/options.h"

#include <csv.h>
#include <errno.h>
#include <string.h>

enum { CHUNK = 1 << 15 };

typedef struct {
    cmx_row_builder builder;
    cmx_row_sink *sink;
    cmx_error *err;
    cmx_status status;
    uint32_t line; /* that the parser has reached */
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
    if (s->quotes_seen)
        s->line += line_breaks(text, length);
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
                    "%s, line %u: a double quote is misplaced or never closed. A cell that holds "
                    "one must be quoted, with the inner one doubled: \"12\"\" fish\".",
                    s->builder.file, s->line);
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

    size_t parsed = csv_parse(parser, chunk, length, end_cell, end_row, s);
    if (is_over(s))
        return;
    if (parsed < length)
        s->status = csv_error(parser) == CSV_EPARSE ? bad_quote(s) : cmx_no_memory(s->err);
    else if (csv_get_buffer_size(parser) > CMX_MAX_FIELD + CHUNK)
        s->status = cmx_cell_too_long(s->builder.file, s->line, s->err);
}

cmx_status cmx_scan_delimited(FILE *stream, const char *file, char delimiter, cmx_row_sink *sink,
                              cmx_error *err)
{
    scan s = {.sink = sink, .err = err, .line = 1, .aligned = delimiter == ' '};
    struct csv_parser parser;

    s.status = cmx_row_builder_init(&s.builder, file, err);
    s.builder.row.line = 1;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL | CSV_EMPTY_IS_NULL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, CHUNK);
    if (s.aligned)
        csv_set_space_func(&parser, never_a_space);

    char chunk[CHUNK];
    for (size_t length; !is_over(&s) && (length = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        parse_chunk(&parser, chunk, length, &s);
    if (!is_over(&s) && ferror(stream))
        s.status = cmx_fail(err, CMX_ERR_SYSTEM, "cannot read %s: %s", file, strerror(errno));
    if (!is_over(&s) && csv_fini(&parser, end_cell, end_row, &s) != 0)
        s.status = bad_quote(&s);

    csv_free(&parser);
    cmx_pool_free(&s.builder.pool);
    return s.status;
}
