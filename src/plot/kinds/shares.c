/* Each cohort's share in each sample, with its interval: a panel for each cohort, and in it a row
 * for each sample. */
#include <math.h>
#include <string.h>

#include "base/vector.h"
#include "plot/frame.h"
#include "plot/kinds/kinds.h"
#include "plot/lettering.h"
#include "plot/panel.h"

enum { MOST_COLUMNS = 5, ROWS_PER_PAGE = 54 };

/* In mm. */
static const double row_height = 3.5, longest_name = 36;

static cmx_estimate share_in(const cmx_analysis *a, int series)
{
    for (int j = 0; a && cmx_is_fitted(a) && j < cmx_chosen(a)->k; j++)
        if (cmx_series_of(a, j) == series)
            return cmx_scaled_estimate(cmx_weight_of(a, j), 100);
    return cmx_bare_estimate(NAN);
}

static const char *row_name(cmx_figure *f, size_t i)
{
    return cmx_shortened(&f->pool, f->study->analyses[i].task.entry->name, CMX_TIC_POINTS,
                         longest_name);
}

/* A cohort that is rare everywhere gets a shorter axis. */
static double widest_share(const cmx_study *study, int series)
{
    double widest = 1;

    for (size_t i = 0; i < study->n; i++)
        widest = fmax(widest, fmax(share_in(&study->analyses[i], series).value,
                                   share_in(&study->analyses[i], series).upper));
    return widest > 50 ? 100 : cmx_round_step(widest);
}

static void fill_panel(cmx_figure *f, int series, double widest, size_t first, size_t rows)
{
    double overall = share_in(f->study->together, series).value;
    const char *block = NULL;

    cmx_x_axis(f, (cmx_interval){-0.04 * widest, 1.04 * widest});
    cmx_y_axis_with(f, (cmx_interval){0.4 - (double)rows, 0.6}, "");
    cmx_command(f, "set border 1");
    if (!isnan(overall))
        cmx_command(f,
                    "set arrow from %#.6g, graph 0 to %#.6g, graph 1 nohead back lc rgb faint lw "
                    "0.8 dt (2,3)",
                    overall, overall);
    for (size_t row = 0; row < rows && first + row < f->study->n; row++) {
        cmx_estimate share = share_in(&f->study->analyses[first + row], series);

        cmx_command(f,
                    "set arrow from graph 0, first -%zu to graph 1, first -%zu nohead back lc rgb "
                    "bar_colour lw 0.5",
                    row, row);
        if (f->column == 0)
            cmx_command(f, "set label %s at screen across(left - 1), first -%zu right tc rgb ink",
                        cmx_drawn_text(f, row_name(f, first + row)), row);
        if (isnan(share.value))
            continue;
        block = block ? block : cmx_block(f, "shares");
        CMX_ROW(f, share.value, -(double)row, fmin(share.lower, share.value),
                fmax(share.upper, share.value));
    }
    if (!block)
        return;
    cmx_layer(f, "%s using 3:2:($4 - $3):(0) with vectors nohead lw 1.6 lc %s", block,
              cmx_colour_of(f, series));
    cmx_layer(f, "%s with points pt 7 ps point_size lc %s", block, cmx_colour_of(f, series));
}

cmx_status cmx_draw_shares(cmx_figure *f, cmx_error *err)
{
    const char *names[CMX_MOST_SERIES];
    int series[CMX_MOST_SERIES] = {0};
    double widest[CMX_MOST_SERIES] = {0}, name_width = 0;
    size_t k = 0, n = f->study->n;

    (void)err;
    cmx_series_names(f, names);
    for (int i = 0; i < CMX_MOST_SERIES; i++)
        if (names[i]) {
            widest[k] = widest_share(f->study, i);
            series[k++] = i;
        }
    for (size_t i = 0; i < n; i++)
        name_width = cmx_max(name_width, cmx_lettering_width(row_name(f, i), CMX_TIC_POINTS));

    size_t tiers = (k + MOST_COLUMNS - 1) / MOST_COLUMNS + (k == 0),
           columns = (k + tiers - 1) / tiers + (k == 0);
    size_t room = ROWS_PER_PAGE / tiers - 2, pages = (n + room - 1) / room,
           rows = (n + pages - 1) / pages;

    f->sheet = (cmx_sheet){cmx_string(f, "Share of %s (%%)", f->study->settings->noun),
                           "",
                           pages * tiers * columns,
                           (int)columns,
                           tiers * columns,
                           .own_x = true,
                           .shared_y = true,
                           .captions = true,
                           .y_tic_width = name_width,
                           .usual_height = row_height * ((double)rows + 0.5),
                           .least_height = 4,
                           .is_tight = true};
    cmx_figure_begin(f);
    for (size_t page = 0; page < pages; page++)
        for (size_t i = 0; i < k; i++) {
            cmx_panel_begin(f, page * tiers * columns + i);
            cmx_panel_caption(f,
                              cmx_string(f, "%s%s",
                                         names[series[i]][strspn(names[series[i]], "0123456789+?")]
                                             ? ""
                                         : f->study->dataset->records.labels.n ? "Age "
                                                                               : "Cohort ",
                                         names[series[i]]),
                              "");
            fill_panel(f, series[i], widest[i], page * rows, rows);
            cmx_panel_end(f);
        }
    return CMX_OK;
}
