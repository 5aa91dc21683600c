#include "plot/panel.h"

#include "base/text.h"
#include "base/vector.h"
#include "plot/frame.h"
#include "plot/layout.h"

#include <math.h>

static void write_legend(cmx_figure *f)
{
    double x[CMX_MOST_KEYS];
    int row[CMX_MOST_KEYS];

    cmx_place_keys(f, x, row);
    for (int i = 0; i < f->sheet.n_keys; i++) {
        const cmx_key *key = &f->sheet.keys[i];
        const char *y = cmx_string(f, "screen up(key_at - %.1f)", row[i] * CMX_LINE_HEIGHT);
        double sample = key->line ? CMX_KEY_SAMPLE : key->point ? 2 : -1;

        if (key->line)
            cmx_command(f,
                        "set arrow from screen across(left + %.1f), %s rto screen across(%.1f), 0 "
                        "nohead %s",
                        x[i], y, sample, key->line);
        if (key->point)
            cmx_command(f, "set label \"\" at screen across(left + %.1f), %s front point %s",
                        x[i] + sample / 2, y, key->point);
        cmx_command(f, "set label %s at screen across(left + %.1f), %s tc rgb ink",
                    cmx_quoted(&f->pool, key->text), x[i] + sample + 1, y);
    }
}

static void begin_page(cmx_figure *f, int page)
{
    cmx_page_end(f);
    if (f->stem && page == 1)
        cmx_command(f, "set output file.\".\".format");
    else if (f->stem)
        cmx_command(f, "if (format ne \"pdf\") { set output file.\"-%d.\".format }", page);
    f->page = page;
    cmx_command(f,
                "set multiplot\n"
                "set label title at screen across(left), screen up(height_mm - %.1f) font "
                "face(label_size + 1) tc rgb ink\n"
                "set label x_label at screen across((left + width_mm - right) / 2), screen "
                "up(x_label_at) center font face(label_size) tc rgb ink\n"
                "set label y_label at screen across(y_label_at), screen up((bottom + height_mm - "
                "top) / 2) center rotate by 90 font face(label_size) tc rgb ink",
                CMX_EDGE + 0.55 * CMX_LINE_HEIGHT);
    write_legend(f);
}

void cmx_panel_begin(cmx_figure *f, size_t index)
{
    size_t per_page = (size_t)f->rows * (size_t)f->columns;
    int page = (int)(index / per_page) + 1, place = (int)(index % per_page);
    bool stacked = f->sheet.columns == 0;

    if (page != f->page)
        begin_page(f, page);
    f->row = stacked ? place % f->rows : place / f->columns;
    f->column = stacked ? place / f->rows : place % f->columns;
    f->at_bottom =
        f->row + 1 == f->rows || index + (stacked ? 1 : (size_t)f->columns) >= f->sheet.panels;
    f->layers.n = 0;
    cmx_command(f, "\neval panel(%d, %d)", f->row, f->column);
}

void cmx_panel_caption(cmx_figure *f, const char *left, const char *right)
{
    const char *y = cmx_string(f, "screen up(top_of(%d) + 1.7)", f->row);
    double room = f->panel_width - cmx_lettering_width(right, CMX_TIC_POINTS) - 1.5;
    bool small = cmx_lettering_width(left, CMX_TIC_POINTS) > room || (*right && f->has_long_name);
    const char *face = small ? "font face(small_size) " : "";

    if (small)
        room = f->panel_width - cmx_lettering_width(right, CMX_SMALL_POINTS) - 1.5;
    if (*left)
        cmx_command(
            f, "set label %s at screen across(left_of(%d) + 0.5), %s %stc rgb ink",
            cmx_quoted(&f->pool, cmx_shortened(&f->pool, left,
                                               small ? CMX_SMALL_POINTS : CMX_TIC_POINTS, room)),
            f->column, y, face);
    if (*right)
        cmx_command(f, "set label %s at graph 1, %s right %stc rgb ink",
                    cmx_quoted(&f->pool, right), y, face);
}

double cmx_round_step(double least)
{
    double power = pow(10, floor(log10(least))), lead = least / power / (1 + 1e-9);

    return power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

cmx_interval cmx_padded(cmx_interval range, double share)
{
    double length = range.upper - range.lower;
    double pad = length > 1e-9 * fabs(range.upper) ? share * length
                 : range.upper != 0                ? 0.05 * fabs(range.upper)
                                                   : 1;

    return (cmx_interval){range.lower - pad, range.upper + pad};
}

enum { LONGEST_TIC = 32 };

static const char *tic_label(double value, double step, char label[LONGEST_TIC])
{
    if (step < 1e-6 || fabs(value) >= 1e7)
        snprintf(label, LONGEST_TIC, "%.8g", value + 0.0);
    else
        snprintf(label, LONGEST_TIC, "%.*f",
                 value == 0 ? 0 : (int)cmx_max(-floor(log10(step) + 1e-9), 0), value + 0.0);
    return label;
}

double cmx_tic_width(cmx_interval range)
{
    double step = cmx_round_step((range.upper - range.lower) / 7);
    char low[LONGEST_TIC], high[LONGEST_TIC];

    return cmx_max(
        cmx_lettering_width(tic_label(step * ceil(range.lower / step), step, low), CMX_TIC_POINTS),
        cmx_lettering_width(tic_label(step * floor(range.upper / step), step, high),
                            CMX_TIC_POINTS));
}

const char *cmx_with_tic(cmx_figure *f, const char *tics, const char *label, double position)
{
    return cmx_text_join(&f->pool, tics, ", ", cmx_string(f, "\"%s\" %#.9g", label, position));
}

/* `spacing` is the room that one label needs, as a share of the axis. */
static const char *round_tics(cmx_figure *f, cmx_interval range, double spacing, bool labelled)
{
    double length = range.upper - range.lower,
           step = cmx_round_step(length * cmx_clamp(spacing, 1.0 / 9, 0.4));
    /* One tic alone gives no scale. */
    if (floor(range.upper / step + 1e-9) <= ceil(range.lower / step - 1e-9))
        step = cmx_round_step(0.35 * step);
    double first = ceil(range.lower / step - 1e-9);
    const char *tics = "";

    for (int i = 0; i < 12 && (first + i) * step <= range.upper + 1e-9 * length; i++) {
        char label[LONGEST_TIC];

        tics = cmx_with_tic(f, tics, labelled ? tic_label((first + i) * step, step, label) : "",
                            (first + i) * step);
    }
    return tics;
}

/* gnuplot 6 fills an empty list with tics of its own, so one is put beyond the range. */
static void set_axis(cmx_figure *f, char axis, cmx_interval range, const char *tics)
{
    cmx_command(f, "set %crange [%#.9g:%#.9g]; set %ctics (%s)", axis, range.lower, range.upper,
                axis, *tics ? tics : cmx_with_tic(f, "", "", 2 * range.upper - range.lower));
}

void cmx_x_axis_with(cmx_figure *f, cmx_interval range, const char *tics)
{
    f->x = range;
    set_axis(f, 'x', range, tics);
}

void cmx_y_axis_with(cmx_figure *f, cmx_interval range, const char *tics)
{
    f->y = range;
    set_axis(f, 'y', range, tics);
}

void cmx_x_axis(cmx_figure *f, cmx_interval range)
{
    double spacing = (cmx_tic_width(range) + 1.5 + f->panel_width / 20) / f->panel_width;

    cmx_x_axis_with(f, range, round_tics(f, range, spacing, f->sheet.own_x || f->at_bottom));
}

void cmx_y_axis(cmx_figure *f, cmx_interval range)
{
    double spacing = (2.6 + f->panel_height / 12) / f->panel_height;

    cmx_y_axis_with(f, range, round_tics(f, range, spacing, !f->sheet.shared_y || f->column == 0));
}

const char *cmx_block(cmx_figure *f, const char *about)
{
    cmx_buffer_put(&f->data, f->blocks > 0 ? "END\n" : "");
    const char *name = cmx_string(f, "$%s_%d", about, ++f->blocks);
    cmx_buffer_format(&f->data, "%s << END\n", name);
    return name;
}

void cmx_block_row(cmx_figure *f, const double *values, size_t n)
{
    /* The first is a position, which may need more digits than a height does. */
    for (size_t i = 0; i < n; i++)
        cmx_buffer_format(&f->data, i == 0 ? "%.9g" : " %.7g",
                          fabs(values[i]) < 1e-100 ? 0 : values[i]);
    cmx_buffer_put(&f->data, "\n");
}

void cmx_panel_label(cmx_figure *f, const char *text, double x, double y, const char *colour)
{
    cmx_command(f, "set label %s at %#.9g, %#.9g center front%s tc %s", cmx_quoted(&f->pool, text),
                x, y, f->sheet.panels > 1 ? " font face(small_size)" : "", colour);
}

void cmx_panel_end(cmx_figure *f)
{
    cmx_buffer_put(&f->commands, f->layers.n ? "plot " : "plot NaN");
    for (size_t i = 0; i < f->layers.n; i++)
        cmx_buffer_format(&f->commands, i ? ", \\\n     %s" : "%s", f->layers.lines[i]);
    cmx_command(f, "\nunset label; unset arrow");
}
