/* The sampler's draws, as densities or as traces: a row of panels for each cohort. */
#include "base/vector.h"
#include "plot/kinds/kinds.h"

#include <math.h>

enum { DENSITY_STEPS = 120, TRACE_POINTS = 250 };

typedef void panel_filler(cmx_figure *figure, const cmx_posterior *posterior,
                          const cmx_parameter *parameter, int style);

/* Leaves out the wildest draws, which would squeeze the rest into a line. */
static cmx_interval bulk_of(const cmx_summary *s)
{
    double reach = 0.5 * (s->upper - s->lower);

    return cmx_padded((cmx_interval){cmx_min(s->lower - reach, s->median - 2 * s->sd),
                                     cmx_max(s->upper + reach, s->median + 2 * s->sd)},
                      0);
}

/* A Gaussian kernel on binned draws, with Silverman's (1986) bandwidth for the effective size. */
static double smooth(const cmx_posterior *posterior, const cmx_parameter *p, cmx_interval range,
                     double *density)
{
    double bins[DENSITY_STEPS + 1] = {0}, per_bin = (range.upper - range.lower) / DENSITY_STEPS,
                                tallest = 0;
    double spread = cmx_min(p->summary.sd, (p->summary.upper - p->summary.lower) / 3);
    double bandwidth = cmx_max(spread * pow(fmax(p->summary.ess_bulk, 10), -0.2) / per_bin, 0.7);

    for (size_t i = 0; i < (size_t)posterior->chains * posterior->length; i++) {
        double at = rint((p->draws[i] - range.lower) / per_bin);

        if (at >= 0 && at <= DENSITY_STEPS)
            bins[(int)at]++;
    }
    for (int i = 0; i <= DENSITY_STEPS; i++) {
        density[i] = 0;
        for (int b = 0; b <= DENSITY_STEPS; b++)
            density[i] += fabs(i - b + 0.0) < 5 * bandwidth
                              ? bins[b] * exp(-cmx_square((i - b) / bandwidth) / 2)
                              : 0;
        tallest = cmx_max(tallest, density[i]);
    }
    return tallest;
}

static void fill_density(cmx_figure *f, const cmx_posterior *posterior, const cmx_parameter *p,
                         int style)
{
    const cmx_summary *s = &p->summary;
    double density[DENSITY_STEPS + 1] = {0};

    cmx_x_axis(f, bulk_of(s));
    cmx_y_axis_with(f, (cmx_interval){0, 1.05}, "");
    cmx_command(f, "set border 1");
    double tallest = s->sd > 0 ? smooth(posterior, p, f->x, density) : 0;
    double at_median =
        tallest > 0
            ? density[lrint((s->median - f->x.lower) / (f->x.upper - f->x.lower) * DENSITY_STEPS)] /
                  tallest
            : 1;
    cmx_command(f, "set arrow from %#.9g, 0 to %#.9g, %.4f nohead front lc rgb ink lw 1", s->median,
                s->median, at_median);
    if (tallest == 0)
        return;

    const char *block = cmx_block(f, p->name);
    for (int i = 0; i <= DENSITY_STEPS; i++)
        CMX_ROW(f, cmx_along(f->x, i, DENSITY_STEPS), density[i] / tallest);
    cmx_layer(f,
              "%s using ($1 >= %#.9g && $1 <= %#.9g ? $1 : NaN):2 with filledcurves y=0 fs solid "
              "noborder fc rgb bar_colour",
              block, s->lower, s->upper);
    cmx_layer(f, "%s with lines %s dt solid", block, cmx_line_of(f, style));
}

static void fill_trace(cmx_figure *f, const cmx_posterior *posterior, const cmx_parameter *p,
                       int style)
{
    size_t every = (posterior->length + TRACE_POINTS - 1) / TRACE_POINTS;

    (void)style;
    cmx_x_axis(f, (cmx_interval){(double)posterior->burn_in, (double)posterior->iterations});
    cmx_y_axis(f, bulk_of(&p->summary));
    for (size_t chain = 0; chain < (size_t)posterior->chains; chain++) {
        const char *block = cmx_block(f, p->name);

        for (size_t i = 0; i < posterior->length; i += every)
            CMX_ROW(f, (double)posterior->burn_in + (double)(i + 1) * (double)posterior->thin,
                    p->draws[chain * posterior->length + i]);
        cmx_layer(f, "%s with lines lw 0.5 lc %s", block,
                  f->options->grey ? cmx_string(f, "rgb \"grey%zu\"", 70 - 20 * (chain % 4))
                                   : cmx_colour_of(f, (int)chain));
    }
}

static const cmx_parameter *parameter_at(const cmx_analysis *a, int place)
{
    return &a->findings.posterior->parameters[cmx_target_of(
        &a->findings.targets, (cmx_quantity)(place % CMX_N_QUANTITIES), place / CMX_N_QUANTITIES)];
}

static int panels_of(const cmx_analysis *a)
{
    return cmx_is_fitted(a) ? CMX_N_QUANTITIES * a->choice.mixture.k : 0;
}

static void draw_grid(cmx_figure *f, panel_filler *fill, bool has_y_axis)
{
    const cmx_analysis *end = f->study->analyses + f->study->n;
    size_t panel = 0;

    f->sheet.columns = CMX_N_QUANTITIES;
    f->sheet.captions = true;
    for (const cmx_analysis *a = f->study->analyses; a < end; a++)
        for (int place = 0; place < panels_of(a); place++, f->sheet.panels++)
            if (has_y_axis)
                f->sheet.y_tic_width = cmx_max(
                    f->sheet.y_tic_width, cmx_tic_width(bulk_of(&parameter_at(a, place)->summary)));
    cmx_figure_begin(f);
    for (const cmx_analysis *a = f->study->analyses; a < end; a++)
        for (int place = 0; place < panels_of(a); place++) {
            cmx_value_name name = {(cmx_quantity)(place % CMX_N_QUANTITIES),
                                   place / CMX_N_QUANTITIES};
            const char *title = cmx_value_title(f, name);
            cmx_panel_begin(f, panel++);

            cmx_panel_caption(f, f->study->n > 1 ? a->task.entry->name : title,
                              f->study->n > 1 ? title : "");
            fill(f, a->findings.posterior, parameter_at(a, place), name.cohort);
            cmx_panel_end(f);
        }
}

cmx_status cmx_draw_posterior(cmx_figure *f, cmx_error *err)
{
    (void)err;
    f->sheet =
        (cmx_sheet){"", "Posterior density", .own_x = true, .usual_height = 18, .least_height = 7};
    draw_grid(f, fill_density, false);
    return CMX_OK;
}

cmx_status cmx_draw_trace(cmx_figure *f, cmx_error *err)
{
    (void)err;
    f->sheet = (cmx_sheet){"Iteration", "", .own_x = f->study->n > 1, .usual_height = 20,
                           .least_height = 8};
    draw_grid(f, fill_trace, true);
    return CMX_OK;
}
