#include "read/cells/sheet.h"

#include "base/calendar.h"
#include "base/text.h"
#include "read/cells/xml.h"
#include "read/options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 1 << 20 }; /* the format's own limit */

typedef enum { NUMBER, DATE, SHARED, BOOLEAN, ERROR, TEXT } cell_type;

typedef struct {
    const cmx_workbook *book;
    cmx_row_builder builder;
    cmx_row_sink *sink;
    cell_type type;
    size_t column;
    bool in_phonetics;
} scan;

static void deliver(cmx_xml *xml)
{
    scan *s = xml->context;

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
    if (!*type || cmx_text_is(type, "n"))
        s->type = style < s->book->n_styles && s->book->style_is_date[style] ? DATE : NUMBER;
    else
        s->type = cmx_text_is(type, "s")   ? SHARED
                  : cmx_text_is(type, "b") ? BOOLEAN
                  : cmx_text_is(type, "e") ? ERROR
                                           : TEXT;
    xml->length = 0;
}

static void open_element(cmx_xml *xml, const char *element, const char **attributes)
{
    scan *s = xml->context;

    if (cmx_text_is(element, "c"))
        open_cell(xml, attributes);
    else if (cmx_text_is(element, "row"))
        open_row(xml, attributes);
    s->in_phonetics |= cmx_text_is(element, "rPh");
    xml->gathering = cmx_text_is(element, "v") || (cmx_text_is(element, "t") && !s->in_phonetics);
}

static const char *date_text(const scan *s, const char *serial, char *buffer, size_t room)
{
    double days = floor(strtod(serial, NULL));
    int epoch = s->book->epoch_1904 ? CMX_SPREADSHEET_1904 : CMX_SPREADSHEET_1900;

    if (!(fabs(days) < 1e7))
        return serial;

    cmx_date date = cmx_date_of(epoch + (int)days);
    snprintf(buffer, room, "%d-%02d-%02d", date.year, date.month, date.day);
    return buffer;
}

static const char *cell_text(const scan *s, const cmx_xml *xml, char *buffer, size_t room)
{
    size_t index;

    switch (s->type) {
    case SHARED:
        index = strtoul(xml->text, NULL, 10);
        return index < s->book->n_strings ? s->book->strings[index] : NULL;
    case DATE:
        return date_text(s, xml->text, buffer, room);
    case BOOLEAN:
        return *xml->text == '0' ? "FALSE" : "TRUE";
    case ERROR:
        return "#N/A";
    case NUMBER:
        /* A spreadsheet stores 17 digits but shows 15: 1.1 may be there as 1.1000000000000001. */
        if (xml->length <= 15)
            return xml->text;
        snprintf(buffer, room, "%.15g", strtod(xml->text, NULL));
        return buffer;
    default:
        return xml->text;
    }
}

static void close_cell(cmx_xml *xml)
{
    scan *s = xml->context;
    char buffer[40];
    if (xml->length == 0)
        return;

    const char *text = cell_text(s, xml, buffer, sizeof buffer);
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

cmx_status cmx_scan_sheet(const cmx_workbook *book, cmx_row_sink *sink, cmx_error *err)
{
    scan s = {.book = book, .sink = sink};
    cmx_xml xml = {open_element, close_element, &s, book->file, err, .status = CMX_OK};
    cmx_status status = cmx_row_builder_init(&s.builder, book->file, err);

    s.builder.row.line = 1;
    if (status == CMX_OK)
        status = cmx_xml_parse(&book->archive, book->sheet_part, &xml);
    cmx_pool_free(&s.builder.pool);
    return status;
}
