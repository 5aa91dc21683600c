#include "read/cells/row.h"

#include "read/options.h"

#include <string.h>

cmx_status cmx_row_builder_init(cmx_row_builder *builder, const char *file, cmx_error *err)
{
    *builder = (cmx_row_builder){.file = file, .room = 1 << 12};
    builder->row.cells = cmx_pool_alloc(&builder->pool, CMX_MAX_COLUMNS, sizeof(char *));
    builder->text = cmx_pool_alloc(&builder->pool, builder->room, 1);
    return builder->pool.failed ? cmx_no_memory(err) : CMX_OK;
}

cmx_status cmx_cell_too_long(const char *file, uint32_t line, cmx_error *err)
{
    return cmx_fail(err, CMX_ERR_INPUT,
                    "%s, line %u: a cell is over %d MB long, or a row over %d MB. Is a closing "
                    "quote missing, or is this not a table?",
                    file, line, CMX_MAX_FIELD >> 20, CMX_MAX_ROW >> 20);
}

static cmx_status make_room(cmx_row_builder *builder, size_t length, cmx_error *err)
{
    if (builder->row.n == CMX_MAX_COLUMNS)
        return cmx_fail(err, CMX_ERR_INPUT,
                        "%s, line %u: more than %d columns. Put one animal or class in each row.",
                        builder->file, builder->row.line, CMX_MAX_COLUMNS);
    if (length > CMX_MAX_FIELD || builder->used + length > CMX_MAX_ROW)
        return cmx_cell_too_long(builder->file, builder->row.line, err);

    builder->room = 2 * (builder->used + length + 1);
    char *text = cmx_pool_alloc(&builder->pool, builder->room, 1);
    if (!text)
        return cmx_no_memory(err);
    memcpy(text, builder->text, builder->used);
    for (size_t i = 0; i < builder->row.n; i++)
        builder->row.cells[i] = text + (builder->row.cells[i] - builder->text);
    cmx_pool_release(&builder->pool, builder->text);
    builder->text = text;
    return CMX_OK;
}

/* The length of the space at one end of the text, or 0. Spreadsheets leave all of these. */
static size_t outer_space(const char *text, size_t length, bool at_end)
{
    static const char *const spaces[] = {" ",      "\t",     "\r",     "\n",    "\u00a0",
                                         "\u3000", "\u200b", "\u202f", "\ufeff"};
    signed char outer = (signed char)(length == 0 ? '!' : text[at_end ? length - 1 : 0]);
    if (outer > ' ')
        return 0;

    for (size_t i = 0; i < CMX_COUNT(spaces); i++) {
        size_t n = strlen(spaces[i]);

        if (n <= length && memcmp(text + (at_end ? length - n : 0), spaces[i], n) == 0)
            return n;
    }
    return 0;
}

cmx_status cmx_row_add(cmx_row_builder *builder, const char *text, size_t length, cmx_error *err)
{
    if (builder->used + length >= builder->room || builder->row.n == CMX_MAX_COLUMNS ||
        length > CMX_MAX_FIELD) {
        cmx_status status = make_room(builder, length, err);
        if (status != CMX_OK)
            return status;
    }

    for (size_t n; (n = outer_space(text, length, false)) > 0; length -= n)
        text += n;
    for (size_t n; (n = outer_space(text, length, true)) > 0;)
        length -= n;

    char *cell = builder->text + builder->used;
    memcpy(cell, text, length);
    cell[length] = '\0';
    builder->used += length + 1;
    builder->row.cells[builder->row.n++] = cell;
    return CMX_OK;
}
