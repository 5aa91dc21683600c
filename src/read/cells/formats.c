#include "read/cells/formats.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/calendar.h"
#include "base/pool.h"
#include "base/text.h"

enum { SECONDS_A_DAY = 86400 };

cmx_shown cmx_built_in_format(unsigned long id)
{
    /* From 27 on they are East Asian and Thai. 34 and 35 are times in some places and dates in
     * others. */
    static const struct {
        unsigned long first, last;
        cmx_shown shown;
    } ranges[] = {
        {14, 17, CMX_AS_DATE}, {18, 21, CMX_AS_TIME},          {22, 22, CMX_AS_DATE_AND_TIME},
        {27, 31, CMX_AS_DATE}, {32, 35, CMX_AS_TIME},          {36, 36, CMX_AS_DATE},
        {45, 47, CMX_AS_TIME}, {50, 58, CMX_AS_DATE},          {71, 74, CMX_AS_DATE},
        {75, 76, CMX_AS_TIME}, {77, 77, CMX_AS_DATE_AND_TIME}, {78, 80, CMX_AS_TIME},
        {81, 81, CMX_AS_DATE}};

    for (size_t i = 0; i < CMX_COUNT(ranges); i++)
        if (id >= ranges[i].first && id <= ranges[i].last)
            return ranges[i].shown;
    return CMX_AS_NUMBER;
}

cmx_shown cmx_format_code(const char *code)
{
    unsigned shown = CMX_AS_NUMBER;

    for (const char *p = code; p && *p; p += p != NULL) {
        if (*p == '"' || *p == '[')
            p = strchr(p + 1, *p == '"' ? '"' : ']');
        else if (strchr("\\_*", *p) && p[1])
            p++;
        else if (strchr("dDyY", *p) || strncasecmp(p, "mmm", 3) == 0)
            shown |= CMX_AS_DATE;
        else if (strchr("hH", *p))
            shown |= CMX_AS_TIME;
    }
    return (cmx_shown)shown;
}

static const char *number_text(const char *stored, char text[CMX_SHOWN_ROOM])
{
    const char *point;

    /* A spreadsheet stores 17 digits but shows 15: 1.1 may be there as 1.1000000000000001. */
    if (strlen(stored) > 15) {
        snprintf(text, CMX_SHOWN_ROOM, "%.15g", strtod(stored, NULL));
        stored = text;
    }
    if (!(point = strchr(stored, '.')) || strlen(point) != 4 ||
        strspn(point + 1, "0123456789") != 3 || *stored == '0' || point - stored > 4)
        return stored;

    /* A fourth decimal shows that 1.234 is not over a thousand, whatever the text cells are. */
    size_t length = strlen(stored);

    memmove(text, stored, length + 1);
    cmx_text_put(text + length, "0", 1);
    return text;
}

const char *cmx_shown_text(const char *stored, cmx_shown shown, bool epoch_1904,
                           char text[CMX_SHOWN_ROOM])
{
    double serial =
        shown == CMX_AS_NUMBER ? NAN : rint(strtod(stored, NULL) * SECONDS_A_DAY) / SECONDS_A_DAY;

    if (!(serial >= 0 && serial < 1e7))
        return number_text(stored, text);

    int days = (int)serial, seconds = (int)lrint((serial - days) * SECONDS_A_DAY), length = 0;

    /* The system of 1900 counts a 29 February in that year. */
    cmx_date date = cmx_date_of(
        days + (epoch_1904 ? CMX_SPREADSHEET_1904 : CMX_SPREADSHEET_1900 + (days < 61)));

    if (shown != CMX_AS_TIME || days > 0)
        length = snprintf(text, CMX_SHOWN_ROOM, "%d-%02d-%02d", date.year, date.month, date.day);
    if ((shown & CMX_AS_TIME) && (seconds > 0 || length == 0))
        length += snprintf(text + length, CMX_SHOWN_ROOM - (size_t)length, "%s%02d:%02d",
                           length ? " " : "", seconds / 3600, seconds / 60 % 60);
    if ((shown & CMX_AS_TIME) && seconds % 60 > 0)
        snprintf(text + length, CMX_SHOWN_ROOM - (size_t)length, ":%02d", seconds % 60);
    return text;
}

/* -1 unless the text starts with _xHHHH_. */
static long escaped(const char *text)
{
    if (!cmx_starts_with(text, "_x") || strspn(text + 2, "0123456789abcdefABCDEF") != 4 ||
        text[6] != '_')
        return -1;
    return strtol(text + 2, NULL, 16);
}

size_t cmx_unescape(char *text)
{
    char *out = text;

    for (const char *in = text; *in;) {
        long code = *in == '_' ? escaped(in) : -1;

        if (code < 0) {
            *out++ = *in++;
            continue;
        }
        in += 7;
        if (code >> 10 == 0x36 && escaped(in) >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3ff) << 10) + (escaped(in) & 0x3ff);
            in += 7;
        }
        code = code < ' ' ? ' ' : utf8proc_codepoint_valid((utf8proc_int32_t)code) ? code : 0xfffd;
        out += utf8proc_encode_char((utf8proc_int32_t)code, (utf8proc_uint8_t *)out);
    }
    *out = '\0';
    return (size_t)(out - text);
}
