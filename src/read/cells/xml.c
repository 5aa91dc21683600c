#include "read/cells/xml.h"

#include "read/options.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK = 1 << 16 };

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');

    return colon ? colon + 1 : name;
}

const char *cmx_xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(without_prefix(attributes[0]), name) == 0)
            return attributes[1];
    return "";
}

static bool is_over(const cmx_xml *xml)
{
    return xml->status != CMX_OK || xml->done;
}

static void on_open(void *context, const char *element, const char **attributes)
{
    cmx_xml *xml = context;

    if (!is_over(xml))
        xml->open(xml, without_prefix(element), attributes);
}

static void on_close(void *context, const char *element)
{
    cmx_xml *xml = context;

    xml->text[xml->length] = '\0';
    if (!is_over(xml) && xml->close)
        xml->close(xml, without_prefix(element));
}

static void on_text(void *context, const char *text, int length)
{
    cmx_xml *xml = context;

    if (is_over(xml) || !xml->gathering)
        return;
    if (xml->length + (size_t)length > CMX_MAX_FIELD) {
        xml->status = cmx_damaged_workbook(xml->file, "a cell is over 1 MB long", xml->err);
        return;
    }
    memcpy(xml->text + xml->length, text, (size_t)length);
    xml->length += (size_t)length;
}

static cmx_status too_large(const cmx_xml *xml)
{
    return cmx_fail(xml->err, CMX_ERR_INPUT, "%s unpacks to over %d GB. Save the sheet as CSV.",
                    xml->file, CMX_MAX_INFLATED >> 30);
}

static void feed(const cmx_archive *archive, uint64_t stated, XML_Parser parser, cmx_xml *xml)
{
    /* The archive's stated size may be false, so the real one is counted too. */
    for (int length = 1, total = 0; length > 0 && !is_over(xml); total += length) {
        void *buffer = XML_GetBuffer(parser, CHUNK);

        length = buffer ? cmx_part_read(archive, buffer, CHUNK) : -1;
        cmx_progress_show(xml->progress, "Reading", length > 0 ? total / ((double)stated + 1) : 1);
        if (total > CMX_MAX_INFLATED)
            xml->status = too_large(xml);
        else if (length < 0)
            xml->status = cmx_damaged_workbook(xml->file, "a part of it is damaged", xml->err);
        else if (XML_ParseBuffer(parser, length, length == 0) != XML_STATUS_OK && !is_over(xml))
            xml->status = cmx_damaged_workbook(xml->file, XML_ErrorString(XML_GetErrorCode(parser)),
                                               xml->err);
    }
}

cmx_status cmx_xml_parse(const cmx_archive *archive, const char *part, cmx_xml *xml)
{
    uint64_t stated;

    if (!cmx_archive_find(archive, part, &stated))
        return cmx_damaged_workbook(xml->file, "a part of it is missing", xml->err);
    if (stated > CMX_MAX_INFLATED)
        return too_large(xml);
    if (!cmx_part_open(archive))
        return cmx_damaged_workbook(xml->file, "a part of it is damaged", xml->err);

    XML_Parser parser = XML_ParserCreate(NULL);
    xml->text = malloc(CMX_MAX_FIELD + 1);
    xml->length = 0;
    xml->status = parser && xml->text ? CMX_OK : cmx_no_memory(xml->err);
    if (xml->status == CMX_OK) {
        XML_SetUserData(parser, xml);
        XML_SetElementHandler(parser, on_open, on_close);
        XML_SetCharacterDataHandler(parser, on_text);
        feed(archive, stated, parser, xml);
    }
    free(xml->text);
    XML_ParserFree(parser);
    if (!cmx_part_close(archive) && xml->status == CMX_OK)
        return cmx_damaged_workbook(xml->file, "a part of it is damaged", xml->err);
    return xml->status;
}
