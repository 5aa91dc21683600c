#include "plot/figure.h"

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

const char *cmx_drawn_text(cmx_figure *f, const char *text)
{
    return cmx_quoted(&f->pool, text);
}