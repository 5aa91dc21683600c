#include "plot/layout.h"

#include "base/vector.h"

#include <math.h>

/* The usual journal columns, and the height of a page, in mm. */
static const double one_column = 85, two_columns = 180, tallest = 235;
static const double narrowest_stack = 38, tic_height = 3.8, caption_height = 3.4;

int cmx_place_keys(const cmx_figure *f, double *x, int *row)
{
    double at = 0;
    int rows = f->sheet.n_keys > 0;

    for (int i = 0; i < f->sheet.n_keys; i++) {
        const cmx_key *key = &f->sheet.keys[i];
        double width = (key->line    ? CMX_KEY_SAMPLE + 1
                        : key->point ? 3
                                     : 0) +
                       cmx_lettering_width(key->text, CMX_TIC_POINTS);

        if (at > 0 && at + width > f->width - f->left - CMX_EDGE) {
            at = 0;
            rows++;
        }
        x[i] = at;
        row[i] = rows - 1;
        at += width + 2.2;
    }
    return rows;
}

static cmx_titles set_margins(cmx_figure *f)
{
    const cmx_figure_options *options = f->options;
    const cmx_sheet *sheet = &f->sheet;
    double edge_titles = sheet->edge_titles ? CMX_LINE_HEIGHT : 0, key_x[CMX_MOST_KEYS];
    int key_row[CMX_MOST_KEYS];
    cmx_titles t;

    t.ylabel =
        cmx_wrapped(&f->pool, options->ylabel ? options->ylabel : sheet->ylabel, CMX_LABEL_POINTS,
                    (options->height > 0 ? options->height : 60) - 14, &t.ylabel_lines);
    f->left = CMX_EDGE + t.ylabel_lines * CMX_LINE_HEIGHT + edge_titles + sheet->y_tic_width + 2.2;
    f->right = 3.5;
    t.title = cmx_wrapped(&f->pool, options->title ? options->title : "", CMX_LABEL_POINTS + 2,
                          f->width - f->left - CMX_EDGE, &t.title_lines);
    t.xlabel = cmx_wrapped(&f->pool, options->xlabel ? options->xlabel : sheet->xlabel,
                           CMX_LABEL_POINTS, f->width - f->left - f->right, &t.xlabel_lines);
    f->top = CMX_EDGE + t.title_lines * (CMX_LINE_HEIGHT + 0.8) +
             cmx_place_keys(f, key_x, key_row) * CMX_LINE_HEIGHT +
             (sheet->captions ? caption_height : 1.2);
    f->bottom = CMX_EDGE + t.xlabel_lines * CMX_LINE_HEIGHT + edge_titles + tic_height + 0.4;
    f->gap_x = sheet->shared_y ? 2.5 + 2 * sheet->own_x : sheet->y_tic_width + 4.2;
    f->gap_y = (sheet->own_x ? tic_height + sheet->captions : 0.8) +
               (sheet->captions ? caption_height : 1.7);
    return t;
}

static int rows_fitting(const cmx_figure *f, double height, double panel)
{
    return (int)cmx_max(floor((height - f->top - f->bottom + f->gap_y) / (panel + f->gap_y)), 1);
}

static int divide_up(size_t n, int by)
{
    return (int)((n + (size_t)by - 1) / (size_t)by);
}

/* A stack takes further columns before its panels get low, and further pages only after that. */
static void set_grid(cmx_figure *f)
{
    const cmx_sheet *sheet = &f->sheet;
    double height = f->options->height > 0 ? f->options->height : tallest;
    size_t panels = sheet->per_page ? sheet->per_page : sheet->panels;
    int most_rows = rows_fitting(f, height, sheet->least_height);

    f->columns = sheet->columns;
    if (f->columns == 0) {
        int wanted = divide_up(
            panels, rows_fitting(f, height, (sheet->least_height + sheet->usual_height) / 2));

        f->columns = (int)cmx_clamp(floor(f->width / narrowest_stack), 1, wanted);
    }
    f->rows = divide_up(panels, f->columns);
    if (f->rows > most_rows && !sheet->per_page)
        f->rows = divide_up((size_t)f->rows, divide_up((size_t)f->rows, most_rows));
    f->pages = divide_up(sheet->panels, f->rows * f->columns);
}

cmx_titles cmx_lay_out(cmx_figure *f)
{
    const cmx_sheet *sheet = &f->sheet;
    bool wide =
        sheet->wide || (sheet->columns ? sheet->columns > 2
                                       : sheet->panels * (size_t)(sheet->usual_height + 4) > 200);

    f->width = f->options->width > 0 ? f->options->width : wide ? two_columns : one_column;
    cmx_titles titles = set_margins(f);
    set_grid(f);
    f->panel_width = (f->width - f->left - f->right - (f->columns - 1) * f->gap_x) / f->columns;

    double panel = sheet->is_tight      ? sheet->usual_height
                   : sheet->edge_titles ? 0.85 * f->panel_width
                   : f->rows == 1       ? cmx_clamp(0.64 * f->panel_width, sheet->usual_height, 85)
                                        : cmx_max(sheet->usual_height, 55.0 / f->rows);
    f->height =
        f->options->height > 0
            ? f->options->height
            : cmx_min(ceil(f->top + f->bottom + f->rows * (panel + f->gap_y) - f->gap_y), tallest);
    f->panel_height = (f->height - f->top - f->bottom - (f->rows - 1) * f->gap_y) / f->rows;
    return titles;
}
