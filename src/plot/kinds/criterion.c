/* The criterion against the number of cohorts. It is drawn from the choice, on a scale that is
 * linear near zero and logarithmic far from it, so that close rivals can be told apart. */
#include "base/vector.h"
#include "plot/kinds/kinds.h"

#include <math.h>

static double squeezed(double distance)
{
    return asinh(distance / 6);
}

static const char *line_for(cmx_figure *f, cmx_spread spread)
{
    return cmx_string(f, "%s lw 1.3", cmx_line_of(f, (int)spread));
}

static void set_y_axis(cmx_figure *f, const cmx_selection *s)
{
    cmx_interval range = {0, squeezed(10)};

    for (size_t i = 0; i < s->n; i++) {
        double y = squeezed(cmx_distance(s, &s->candidates[i]));

        range = cmx_hull(range, (cmx_interval){y, y});
    }
    range = cmx_padded(range, cmx_max(0.05, 1.6 / f->panel_height));

    const char *tics = cmx_with_tic(f, "", "0", 0);
    double room = 3.2 * (range.upper - range.lower) / f->panel_height;
    for (int sign = -1; sign <= 1; sign += 2)
        for (double last = 0, value = 5;
             squeezed(value) < (sign < 0 ? -range.lower : range.upper);) {
            if (squeezed(value) - last > room) {
                tics = cmx_with_tic(f, tics, cmx_string(f, "%.0f", sign * value),
                                    sign * squeezed(value));
                last = squeezed(value);
            }
            value = room > 0.68 ? 10 * pow(10, floor(log10(value))) : cmx_round_step(1.5 * value);
        }
    cmx_y_axis_with(f, range, tics);
}

static void add_model(cmx_figure *f, const cmx_selection *s, const cmx_family *family,
                      cmx_spread spread)
{
    const char *block = NULL;

    for (const cmx_candidate *c = s->candidates; c < s->candidates + s->n; c++)
        if (c->family == family && c->spread == spread) {
            block =
                block
                    ? block
                    : cmx_block(f, cmx_string(f, "%s_%s", family->name, cmx_spread_names[spread]));
            CMX_ROW(f, c->k, squeezed(cmx_distance(s, c)), c->flaw == CMX_SOUND);
        }
    if (!block)
        return;
    cmx_layer(f, "%s with lines %s", block, line_for(f, spread));
    for (int sound = 0; sound < 2; sound++)
        cmx_layer(f,
                  "%s using 1:($3 == %d ? $2 : NaN) with points %s lw 0.8 ps %s * point_size lc %s",
                  block, sound, cmx_point_of(f, cmx_family_number(family), sound),
                  f->sheet.panels > 1 ? "0.6" : "1", cmx_colour_of(f, (int)spread));
}

static void fill_panel(cmx_figure *f, const cmx_analysis *a, const void *context)
{
    const cmx_interval *cohorts = context;
    int every = (int)ceil(4.5 * (cohorts->upper - cohorts->lower + 1) / f->panel_width);
    const char *tics = "";

    for (int k = (int)cohorts->lower; k <= (int)cohorts->upper; k += every)
        tics = cmx_with_tic(f, tics, f->at_bottom ? cmx_string(f, "%d", k) : "", k);
    cmx_x_axis_with(f, (cmx_interval){cohorts->lower - 0.4, cohorts->upper + 0.4}, tics);
    if (!cmx_is_fitted(a)) {
        cmx_y_axis_with(f, (cmx_interval){0, 1}, "");
        return;
    }

    set_y_axis(f, &a->choice.selection);
    cmx_layer(f, "0 lc rgb bar_colour lw 1");
    for (int s = 0; s < a->plan.n_spreads; s++)
        for (int family = 0; family < a->plan.n_families; family++)
            add_model(f, &a->choice.selection, a->plan.families[family], a->plan.spreads[s]);
    cmx_command(f, "set label \"\" at %d, 0 front point pt 6 ps %s * point_size lw 1.5 lc rgb ink",
                cmx_chosen(a)->k, f->sheet.panels > 1 ? "1.6" : "2.5");
}

cmx_status cmx_draw_criterion(cmx_figure *f, cmx_error *err)
{
    bool has_spread[CMX_N_SPREADS] = {0}, has_family[CMX_N_FAMILIES] = {0}, has_flaw = false;
    cmx_interval cohorts = {CMX_MAX_COHORTS, 1};
    double furthest = 100;

    for (const cmx_analysis *a = f->study->analyses; a < f->study->analyses + f->study->n; a++)
        for (size_t i = 0; cmx_is_fitted(a) && i < a->choice.selection.n; i++) {
            const cmx_candidate *c = &a->choice.selection.candidates[i];

            has_spread[c->spread] = has_family[cmx_family_number(c->family)] = true;
            has_flaw |= c->flaw != CMX_SOUND;
            cohorts = cmx_hull(cohorts, (cmx_interval){c->k, c->k});
            furthest = cmx_max(furthest, fabs(cmx_distance(&a->choice.selection, c)));
        }

    (void)err;
    f->sheet =
        (cmx_sheet){f->study->dataset->n_traits > 1 ? "Number of groups" : "Number of cohorts",
                    cmx_string(f, "%s above the choice",
                               cmx_criterion_titles[f->study->settings->plan.criterion]),
                    .usual_height = 26, .least_height = 10,
                    .y_tic_width = cmx_tic_width((cmx_interval){0, 1.5 * furthest})};
    for (cmx_spread s = 0; s < CMX_N_SPREADS; s++)
        if (has_spread[s])
            cmx_add_key(f, cmx_spread_names[s], line_for(f, s), NULL);
    for (int i = 0; i < CMX_N_FAMILIES; i++)
        if (has_family[i])
            cmx_add_key(f, cmx_families[i]->name, NULL,
                        cmx_string(f, "%s lc rgb ink", cmx_point_of(f, i, true)));
    if (has_flaw)
        cmx_add_key(f, "implausible", NULL, "pt 6 lw 0.8 lc rgb ink");
    cmx_panel_per_sample(f, fill_panel, &cohorts);
    return CMX_OK;
}
