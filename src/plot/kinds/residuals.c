/* Tukey's hanging rootogram: each bar hangs from the fitted curve on a square-root scale, where
 * chance moves every bar's foot about equally. A foot that misses zero shows a misfit. */
#include "base/vector.h"
#include "plot/kinds/bars.h"

#include <math.h>

static void fill_panel(cmx_figure *f, const cmx_analysis *a, const void *context)
{
    const cmx_all_bars *all = context;
    const cmx_bars *bars = &all->of[a - f->study->analyses];
    cmx_interval reach = {0, 0};

    cmx_bars_axis(f, all);
    if (bars->area == 0) {
        cmx_y_axis_with(f, (cmx_interval){0, 1}, "");
        return;
    }

    const char *block = cmx_block(f, "hanging_bars");
    for (size_t i = 0; i < bars->sample.n_classes; i++) {
        cmx_interval span = cmx_class_span(&bars->sample, i);
        double top = sqrt(cmx_expected_height(bars, -1, i)),
               foot = top - sqrt(cmx_bar_height(bars, i));

        CMX_ROW(f, (span.lower + span.upper) / 2, top, span.lower, span.upper, foot);
        reach = cmx_hull(reach, (cmx_interval){foot, top});
    }
    /* The square root of a Poisson count has an SD of 1/2. */
    double chance = sqrt(a->choice.dispersion / a->prepared.scale);
    bool has_guides = !a->prepared.n_unknown && !isnan(bars->sample.width);
    reach.lower = cmx_min(reach.lower, has_guides ? -chance : 0);
    cmx_y_axis(f, cmx_padded(reach, 0.05));
    cmx_layer(f,
              "%s using 1:2:3:4:5:2 with boxxyerror fs solid border lc rgb faint fc rgb bar_colour "
              "lw 0.4",
              block);
    if (has_guides)
        cmx_layer(f, "for [side = -1:1:2] side * %#.6g lc rgb ink lw 0.7 dt (2,4)", chance);
    cmx_layer(f, "0 lc rgb ink lw 1");
    cmx_layer(f, "%s using 1:2 with %s", block,
              f->sheet.panels > 1 ? "lines ls 1 lw 1.3"
                                  : "linespoints ls 1 pt 7 ps 0.5 * point_size");
}

cmx_status cmx_draw_residuals(cmx_figure *f, cmx_error *err)
{
    cmx_all_bars all;
    cmx_status status = cmx_make_bars(f, f->options->log_x, &all, err);
    if (status != CMX_OK)
        return status;

    f->sheet = (cmx_sheet){
        cmx_axis_title(f, 0), "Square root of frequency", .usual_height = 20, .least_height = 7,
        .y_tic_width = cmx_max(cmx_tic_width((cmx_interval){0, sqrt(all.tallest)}), 4)};
    cmx_panel_per_sample(f, fill_panel, &all);
    return CMX_OK;
}
