#include "base/notes.h"

void cmx_note(cmx_notes *notes, cmx_pool *pool, const char *format, ...)
{
    const char **lines = cmx_pool_extend(pool, notes->lines, notes->n, sizeof *lines);
    if (!lines)
        return;

    va_list arguments;
    va_start(arguments, format);
    lines[notes->n++] = cmx_pool_vformat(pool, format, arguments);
    va_end(arguments);
    notes->lines = lines;
}
