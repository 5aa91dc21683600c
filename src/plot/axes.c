#include "plot/axes.h"

#include "base/text.h"
#include "plot/lettering.h"

#include <math.h>
#include <stdio.h>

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
    double step = cmx_round_step((range.upper - range.lower) / 9), first = ceil(range.lower / step),
           widest = 0;
    char label[LONGEST_TIC];

    for (int i = 0; i < 10 && (i == 0 || (first + i) * step <= range.upper); i++)
        widest = cmx_max(widest, cmx_lettering_width(tic_label((first + i) * step, step, label),
                                                     CMX_TIC_POINTS));
    return widest;
}

const char *cmx_with_tic(cmx_figure *f, const char *tics, const char *label, double position)
{
    return cmx_text_join(&f->pool, tics, ", ", cmx_string(f, "\"%s\" %#.9g", label, position));
}

/* `spacing` is the room that one label needs, as a share of the axis. */
static const char *round_tics(cmx_figure *f, cmx_interval range, double spacing, double unit,
                              bool labelled)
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

        tics = cmx_with_tic(
            f, tics, labelled ? tic_label((first + i) * step / unit, step / unit, label) : "",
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

    cmx_x_axis_with(f, range, round_tics(f, range, spacing, 1, f->sheet.own_x || f->at_bottom));
}

void cmx_y_axis(cmx_figure *f, cmx_interval range)
{
    double spacing = (2.6 + f->panel_height / 12) / f->panel_height;

    cmx_y_axis_with(f, range,
                    round_tics(f, range, spacing, f->sheet.y_unit > 0 ? f->sheet.y_unit : 1,
                               !f->sheet.shared_y || f->at_left));
}

double cmx_mm_of(const cmx_figure *f, double x)
{
    return f->panel_width * (f->is_log_x ? log(x / f->x.lower) / log(f->x.upper / f->x.lower)
                                         : (x - f->x.lower) / (f->x.upper - f->x.lower));
}

double cmx_x_at(const cmx_figure *f, double mm)
{
    double share = mm / f->panel_width;

    return f->is_log_x ? f->x.lower * pow(f->x.upper / f->x.lower, share)
                       : f->x.lower + share * (f->x.upper - f->x.lower);
}

void cmx_log_x_axis(cmx_figure *f, cmx_interval range)
{
    /* The roundest come first, and each is labelled if it has room beside those before it. */
    static const double leads[] = {1, 5, 2, 3, 7, 4, 6, 8, 1.5, 9, 2.5};
    enum { MOST_TICS = 16 };
    double taken[MOST_TICS], room = cmx_tic_width(range) + 1.5 + f->panel_width / 25;
    const char *tics = "";
    int n = 0;

    f->is_log_x = true;
    f->x = range;
    for (size_t i = 0; i < CMX_COUNT(leads); i++)
        for (long power = lrint(floor(log10(range.lower))); (double)power <= log10(range.upper);
             power++) {
            double value = leads[i] * pow(10, (double)power), at = cmx_mm_of(f, value);
            bool is_free = n < MOST_TICS && at >= 0 && at <= f->panel_width;

            for (int other = 0; other < n; other++)
                is_free &= fabs(taken[other] - at) > room;
            if (is_free) {
                taken[n++] = at;
                tics = cmx_with_tic(f, tics, f->at_bottom ? cmx_string(f, "%g", value) : "", value);
            }
        }
    if (n < 3)
        tics = round_tics(f, range, 1.3 * room / f->panel_width, 1, f->at_bottom);
    cmx_x_axis_with(f, range, tics);
    cmx_command(f, "set logscale x");
}
