#include "plot/figure.h"

#include "base/text.h"
#include "plot/italics.h"

const char *cmx_line_of(cmx_figure *f, int i)
{
    return cmx_string(f, "ls %d", i % CMX_PALETTE + 1);
}

const char *cmx_colour_of(cmx_figure *f, int i)
{
    return cmx_string(f, "rgb colour%d", i % CMX_PALETTE + 1);
}

const char *cmx_point_of(cmx_figure *f, int i, bool filled)
{
    /* A circle, triangle, square, diamond, and a triangle on its tip. */
    static const int open_types[] = {6, 8, 4, 12, 10};

    return cmx_string(f, "pt %d", open_types[i % (int)CMX_COUNT(open_types)] + filled);
}

void cmx_add_key(cmx_figure *f, const char *text, const char *line, const char *point)
{
    if (f->sheet.n_keys < CMX_MOST_KEYS)
        f->sheet.keys[f->sheet.n_keys++] =
            (cmx_key){cmx_shortened(&f->pool, text, CMX_TIC_POINTS, 40), line, point};
}

cmx_lettered cmx_letter(cmx_figure *f, const char *lines)
{
    const char *marked =
        cmx_with_italics(&f->pool, lines, f->options->italics, f->options->n_italics);

    for (const char *p = lines; *p; p++)
        if (*p & 0x80)
            cmx_buffer_add(&f->script->beyond_ascii, p, 1);
    return (cmx_lettered){cmx_quoted_lines(&f->pool, marked ? marked : lines),
                          !marked && f->options->n_italics ? " noenhanced" : ""};
}

const char *cmx_drawn_text(cmx_figure *f, const char *text)
{
    cmx_lettered lettered = cmx_letter(f, cmx_text_printable(&f->pool, text));

    return cmx_string(f, "%s%s", lettered.string, lettered.mode);
}

const char *cmx_tint_of(cmx_figure *f, int i)
{
    return cmx_string(f, "rgb tint%d", i % CMX_PALETTE + 1);
}
