#include "report/csv_out.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void cmx_csv_mark_unicode(cmx_csv *csv)
{
    fputs("\ufeff", csv->out);
}

void cmx_csv_raw(cmx_csv *csv, const char *cells)
{
    if (csv->in_row)
        putc(',', csv->out);
    csv->in_row = true;
    fputs(cells, csv->out);
}

static bool could_run(const char *text)
{
    char *end;
    if (!*text || !strchr("=+-@\t\r", *text))
        return false;

    strtod(text, &end);
    return *end != '\0';
}

void cmx_csv_text(cmx_csv *csv, const char *text)
{
    bool defuse = could_run(text);

    /* Semicolons and tabs part cells in some spreadsheets, so they are quoted too. */
    if (!defuse && !text[strcspn(text, "\",;\t\r\n")]) {
        cmx_csv_raw(csv, text);
        return;
    }
    cmx_csv_raw(csv, defuse ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"')
            putc('"', csv->out);
        putc(*text, csv->out);
    }
    putc('"', csv->out);
}

void cmx_csv_number(cmx_csv *csv, double value)
{
    cmx_csv_raw(csv, "");
    if (isfinite(value))
        fprintf(csv->out, "%.15g", value);
}

void cmx_csv_end_row(cmx_csv *csv)
{
    putc('\n', csv->out);
    csv->in_row = false;
}
