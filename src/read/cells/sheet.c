#include "read/cells/sheet.h"

#include "base/text.h"
#include "read/cells/xml.h"
#include "read/options.h"
#include "read/values/size.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_ROWS = 1 << 20 }; /* the format's own limit */

typedef enum { NUMBER, SHARED, BOOLEAN, ERROR, ISO_DATE, TEXT } cell_type;

typedef struct {
    cmx_workbook *book;
    cmx_row_builder builder;
    cmx_row_sink *sink;
    cell_type type;
    size_t column;
    cmx_shown shown;
    bool in_phonetics, row_is_hidden, has_formula, has_value;
} scan;

static bool is_true(const char *text)
{
    return cmx_text_is(text, "1") || strcasecmp(text, "true") == 0;
}

static void deliver(cmx_xml *xml)
{
    scan *s = xml->context;

    s->book->hidden_rows += s->row_is_hidden && s->builder.row.n > 0;

    xml->status = cmx_row_deliver(&s->builder, s->sink, xml->err);
    xml->done = s->sink->done;
    s->builder.row.line++;
}

/* Empty rows are left out of the file, but they count as lines and as missing values. */
static void open_row(cmx_xml *xml, const char **attributes)
{
    scan *s = xml->context;
    unsigned long line = strtoul(cmx_xml_attribute(attributes, "r"), NULL, 10);

    if (line > MOST_ROWS)
        xml->status = cmx_damaged_workbook(xml->file, "a row number is too large", xml->err);
    while (s->builder.row.line < line && xml->status == CMX_OK && !xml->done)
        deliver(xml);
    s->column = 0;
    s->row_is_hidden = is_true(cmx_xml_attribute(attributes, "hidden"));
}

static void open_cell(cmx_xml *xml, const char **attributes)
{
    scan *s = xml->context;
    const char *type = cmx_xml_attribute(attributes, "t");
    size_t style = strtoul(cmx_xml_attribute(attributes, "s"), NULL, 10), column = 0;

    for (const char *p = cmx_xml_attribute(attributes, "r");
         *p >= 'A' && *p <= 'Z' && column <= CMX_MAX_COLUMNS; p++)
        column = 26 * column + (size_t)(*p - 'A' + 1);
    s->column = column ? column : s->column + 1;
    s->type = !*type || cmx_text_is(type, "n") ? NUMBER
              : cmx_text_is(type, "s")         ? SHARED
              : cmx_text_is(type, "b")         ? BOOLEAN
              : cmx_text_is(type, "e")         ? ERROR
              : cmx_text_is(type, "d")         ? ISO_DATE
                                               : TEXT;
    s->shown = style < s->book->n_styles ? s->book->styles[style] : CMX_AS_NUMBER;
    s->has_formula = s->has_value = false;
    xml->length = 0;
}

static void open_columns(const scan *s, const char **attributes)
{
    unsigned long first = strtoul(cmx_xml_attribute(attributes, "min"), NULL, 10),
                  last = strtoul(cmx_xml_attribute(attributes, "max"), NULL, 10);

    /* All the columns beyond the table may be hidden, to tidy the view. */
    if (is_true(cmx_xml_attribute(attributes, "hidden")) && first <= last && last < CMX_MAX_COLUMNS)
        s->book->hidden_columns += last - first + 1;
}

static void open_element(cmx_xml *xml, const char *element, const char **attributes)
{
    scan *s = xml->context;
    bool is_value = cmx_text_is(element, "v");

    if (cmx_text_is(element, "c"))
        open_cell(xml, attributes);
    else if (cmx_text_is(element, "row"))
        open_row(xml, attributes);
    else if (cmx_text_is(element, "col"))
        open_columns(s, attributes);
    else if (cmx_text_is(element, "is"))
        xml->length = 0; /* an inline string overrules a value */
    s->in_phonetics |= cmx_text_is(element, "rPh");
    s->has_formula |= cmx_text_is(element, "f");
    xml->gathering = (is_value && !s->has_value) || (cmx_text_is(element, "t") && !s->in_phonetics);
    s->has_value |= xml->gathering;
}

static const char *iso_date_text(char *text)
{
    char *time = strchr(text, 'T');

    if (time)
        *time = time[1 + strspn(time + 1, "0:.Z")] ? ' ' : '\0';
    return text;
}

static const char *cell_text(const scan *s, cmx_xml *xml, char buffer[CMX_SHOWN_ROOM])
{
    size_t index;

    if (xml->length == 0)
        return CMX_NO_SAVED_VALUE;
    switch (s->type) {
    case SHARED:
        index = strtoul(xml->text, NULL, 10);
        return index < s->book->n_strings ? s->book->strings[index] : NULL;
    case BOOLEAN:
        return is_true(xml->text) ? "TRUE" : "FALSE";
    case ERROR:
        return "#N/A";
    case ISO_DATE:
        return iso_date_text(xml->text);
    case NUMBER:
        return cmx_shown_text(xml->text, s->shown, s->book->epoch_1904, buffer);
    default:
        cmx_unescape(xml->text);
        return xml->text;
    }
}

static void close_cell(cmx_xml *xml)
{
    scan *s = xml->context;
    char buffer[CMX_SHOWN_ROOM];

    /* A formula may give empty text. */
    if (xml->length == 0 && (!s->has_formula || (s->has_value && s->type == TEXT)))
        return;

    const char *text = cell_text(s, xml, buffer);
    if (!text || s->column <= s->builder.row.n) {
        xml->status = cmx_damaged_workbook(xml->file, "a cell is out of place", xml->err);
        return;
    }
    while (xml->status == CMX_OK && s->builder.row.n + 1 < s->column)
        xml->status = cmx_row_add(&s->builder, "", 0, xml->err);
    if (xml->status == CMX_OK)
        xml->status = cmx_row_add(&s->builder, text, strlen(text), xml->err);
}

static void close_element(cmx_xml *xml, const char *element)
{
    scan *s = xml->context;

    xml->gathering = false;
    s->in_phonetics &= !cmx_text_is(element, "rPh");
    if (cmx_text_is(element, "c"))
        close_cell(xml);
    else if (cmx_text_is(element, "row"))
        deliver(xml);
}

cmx_status cmx_scan_sheet(cmx_workbook *book, cmx_row_sink *sink, cmx_error *err)
{
    scan s = {.book = book, .sink = sink};
    cmx_xml xml = {open_element,
                   close_element,
                   &s,
                   book->file,
                   err,
                   .status = CMX_OK,
                   .progress = sink->progress};
    cmx_status status = cmx_row_builder_init(&s.builder, book->file, err);

    s.builder.row.line = 1;
    book->hidden_rows = book->hidden_columns = 0;
    if (status == CMX_OK)
        status = cmx_xml_parse(&book->archive, book->sheet_part, &xml);
    cmx_pool_free(&s.builder.pool);
    return status;
}
