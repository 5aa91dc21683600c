/* Bars, each cohort's curve, and their sum. */
#include "base/vector.h"
#include "plot/kinds/bars.h"

#include <math.h>

/* In mm. */
static const double label_height = 2.6, least_labelled = 8.5;

static void add_bars(cmx_figure *f, const cmx_bars *bars)
{
    /* An open class has no true width, so it is only outlined. */
    for (int open = 0; open < 2; open++) {
        const char *block = NULL;

        for (size_t i = 0; i < bars->sample.n_classes; i++) {
            const cmx_class *c = &bars->sample.classes[i];
            cmx_interval span = cmx_class_span(&bars->sample, i);
            if (c->count == 0 || cmx_class_is_open(c) != open)
                continue;

            block = block ? block : cmx_block(f, open ? "open_bars" : "bars");
            CMX_ROW(f, (span.lower + span.upper) / 2, cmx_bar_height(bars, i),
                    span.upper - span.lower);
        }
        if (block && open)
            cmx_layer(f, "%s using 1:2:3 with boxes fs empty lc rgb faint lw 0.8 dt (2,2)", block);
        else if (block)
            cmx_layer(
                f, "%s using 1:2:3 with boxes fs solid border lc rgb %s fc rgb bar_colour lw 0.5",
                block,
                f->panel_width * bars->unit > 1.1 * (f->x.upper - f->x.lower) ? "\"white\""
                                                                              : "bar_colour");
    }
}

/* The highest thing drawn at each of the curves' sizes, bars aside. */
typedef struct {
    const double *sizes;
    double *heights;
    size_t n;
} skyline;

/* The band at each of n sizes; NULL without memory. */
static const cmx_estimate *band_at(cmx_figure *f, const cmx_analysis *a, const cmx_bars *bars,
                                   const double *sizes, size_t n)
{
    cmx_estimate *band = cmx_pool_alloc(&f->pool, n, sizeof *band);
    double *heights = cmx_pool_alloc(&f->pool, n * a->findings.draws.n, sizeof *heights);
    if (!band || !heights)
        return NULL;

    for (size_t d = 0; d < a->findings.draws.n; d++) {
        double shares[CMX_MAX_COHORTS];
        cmx_density density;
        bool valid = cmx_density_init(&density, &a->findings.draws.mixtures[d]);
        double area = valid ? a->choice.selection.n_fitted * bars->unit /
                                  cmx_shares_caught(&density, &a->prepared.sample.gear, shares)
                            : NAN;

        for (size_t i = 0; i < n; i++)
            heights[i * a->findings.draws.n + d] =
                valid ? cmx_curve_height(&density, bars->sample.gear.net, area, -1, sizes[i]) : NAN;
    }
    for (size_t i = 0; i < n; i++)
        f->pool.failed |=
            !cmx_percentile_estimate(heights + i * a->findings.draws.n, a->findings.draws.n, 1,
                                     a->task.settings->level, &band[i]);
    cmx_pool_release(&f->pool, heights);
    return band;
}

/* The band of a doubtful spike may run off the panel, and not flatten the bars. */
static double tallest_with_band(cmx_figure *f, const cmx_analysis *a, const cmx_bars *bars)
{
    double means[CMX_MAX_COHORTS] = {0}, tallest = bars->tallest;
    int k = a->choice.mixture.k;

    for (int j = 0; j < k; j++)
        means[j] = a->choice.mixture.cohorts[j].mean;
    const cmx_estimate *band = band_at(f, a, bars, means, (size_t)k);
    for (int j = 0; band && j < k; j++)
        tallest = fmax(tallest, 1.03 * band[j].upper);
    return cmx_min(tallest, 1.6 * bars->tallest);
}

static void add_band(cmx_figure *f, const cmx_analysis *a, const cmx_bars *bars, const skyline *sky)
{
    const cmx_estimate *band = band_at(f, a, bars, sky->sizes, sky->n);
    const char *block = cmx_block(f, "band");

    for (size_t i = 0; band && i < sky->n; i++) {
        CMX_ROW(f, sky->sizes[i], band[i].lower, cmx_min(band[i].upper, f->y.upper));
        sky->heights[i] = fmax(sky->heights[i], band[i].upper);
    }
    /* Transparency would turn an EPS file into pixels, so there the band has only its edges. */
    cmx_layer(
        f, "%s using 1:2:3 with filledcurves fs transparent solid 0.22 noborder lc rgb band_colour",
        cmx_string(f, "for [shaded = 1:(format ne \"eps\")] %s", block));
    cmx_layer(f, "for [edge = 2:3] %s using 1:edge with lines lc rgb band_colour lw 0.4", block);
}

static void add_curve(cmx_figure *f, const cmx_bars *bars, int j, const double *sizes, size_t n,
                      const char *style)
{
    /* Tails are cut where they would only thicken the axis. */
    double visible =
        j < 0 ? 0
              : cmx_min(0.08 * f->y.upper / f->panel_height,
                        0.05 * cmx_curve_height(&bars->density, bars->sample.gear.net, bars->area,
                                                j, bars->density.components[j].mean));
    const char *block = NULL;

    for (size_t i = 0; i < n; i++) {
        double height =
            cmx_curve_height(&bars->density, bars->sample.gear.net, bars->area, j, sizes[i]);
        if (height < visible)
            continue;

        block = block ? block : cmx_block(f, j < 0 ? "sum" : "cohort");
        CMX_ROW(f, sizes[i], height);
    }
    if (block)
        cmx_layer(f, "%s with lines %s", block, style);
}

static double tallest_within(const cmx_bars *bars, const skyline *sky, cmx_interval span)
{
    double tallest = 0;

    for (size_t i = 0; i < bars->sample.n_classes; i++)
        if (bars->sample.classes[i].upper > span.lower &&
            bars->sample.classes[i].lower < span.upper)
            tallest = cmx_max(tallest, cmx_bar_height(bars, i));
    for (size_t i = 0; i < sky->n; i++)
        if (sky->sizes[i] > span.lower && sky->sizes[i] < span.upper)
            tallest = cmx_max(tallest, sky->heights[i]);
    return tallest;
}

/* Each label sits over its cohort, clear of the bars, and steps up to clear its neighbours. */
static void add_labels(cmx_figure *f, const cmx_analysis *a, const cmx_bars *bars,
                       const skyline *sky)
{
    double per_mm_x = (f->x.upper - f->x.lower) / f->panel_width,
           line = label_height * f->y.upper / f->panel_height;
    double points = f->sheet.panels > 1 ? CMX_SMALL_POINTS : CMX_TIC_POINTS, right[CMX_MAX_COHORTS],
           height[CMX_MAX_COHORTS];
    int placed = 0;

    for (int j = 0; j < a->choice.mixture.k; j++) {
        const char *text = cmx_shortened(&f->pool, cmx_name_of(&f->pool, a, j), points,
                                         f->panel_width / (a->choice.mixture.k > 2 ? 3 : 2));
        double half = (cmx_lettering_width(text, points) / 2 + 0.3) * per_mm_x;
        double x =
            cmx_clamp(a->choice.mixture.cohorts[j].mean, f->x.lower + half, f->x.upper - half);
        double y = tallest_within(bars, sky, (cmx_interval){x - half, x + half}) + 0.62 * line;

        for (int round = 0; round < placed; round++)
            for (int other = 0; other < placed; other++)
                if (right[other] > x - half && fabs(height[other] - y) < 0.89 * line)
                    y = height[other] + 0.9 * line;
        if (y > f->y.upper - 0.2 * line || (f->sheet.panels > 1 && a->findings.caught[j] < 0.02))
            continue;
        cmx_panel_label(f, text, x, y, cmx_colour_of(f, cmx_series_of(a, j)));
        right[placed] = x + half;
        height[placed++] = y;
    }
}

static void add_fit(cmx_figure *f, const cmx_analysis *a, const cmx_bars *bars, bool labelled)
{
    const double *sizes;
    size_t n = cmx_curve_sizes(f, a, f->x, &sizes);
    bool small = f->sheet.panels > 1;

    skyline sky = {sizes, cmx_pool_alloc(&f->pool, n, sizeof *sky.heights), n};
    if (!sky.heights)
        return;

    for (size_t i = 0; i < n; i++)
        sky.heights[i] =
            cmx_curve_height(&bars->density, bars->sample.gear.net, bars->area, -1, sizes[i]);
    if (a->findings.draws.n > 0)
        add_band(f, a, bars, &sky);
    if (labelled)
        add_labels(f, a, bars, &sky);
    if (a->choice.mixture.k > 1)
        add_curve(f, bars, -1, sizes, n,
                  f->options->grey ? (small ? "lc rgb faint lw 2" : "lc rgb faint lw 3.2")
                  : small          ? "lc rgb ink lw 0.8"
                                   : "lc rgb ink lw 1.3");
    for (int j = 0; j < a->choice.mixture.k; j++) {
        int style = cmx_series_of(a, j);
        double mean = a->choice.mixture.cohorts[j].mean;

        add_curve(f, bars, j, sizes, n,
                  cmx_string(f, "%s%s", cmx_line_of(f, style),
                             !small             ? ""
                             : f->options->grey ? " lw 1"
                                                : " lw 1.5"));
        if (mean > f->x.lower && mean < f->x.upper)
            cmx_command(
                f, "set label \"\" at %#.9g, graph %.4f front point pt 11 ps %s * point_size lc %s",
                mean, (small ? 0.55 : 0.8) / f->panel_height, small ? "0.7" : "1.1",
                cmx_colour_of(f, style));
    }
}

static void fill_panel(cmx_figure *f, const cmx_analysis *a, const void *context)
{
    const cmx_all_bars *all = context;
    const cmx_bars *bars = &all->of[a - f->study->analyses];
    bool labelled =
        f->panel_height >= least_labelled && (a->choice.mixture.k > 1 || a->followed.ids[0]);
    double headroom = labelled ? 1.15 * label_height : 0.03 * f->panel_height;

    cmx_x_axis(f, all->span);
    if (bars->tallest == 0) {
        cmx_y_axis_with(f, (cmx_interval){0, 1}, "");
        return;
    }
    double tallest = a->findings.draws.n > 0 ? tallest_with_band(f, a, bars) : bars->tallest;
    cmx_y_axis(f, (cmx_interval){0, tallest / (1 - headroom / f->panel_height)});
    add_bars(f, bars);
    if (bars->area > 0)
        add_fit(f, a, bars, labelled);
}

cmx_status cmx_draw_histogram(cmx_figure *f, cmx_error *err)
{
    cmx_all_bars all;
    cmx_status status = cmx_make_bars(f, &all, err);
    if (status != CMX_OK)
        return status;

    f->sheet =
        (cmx_sheet){cmx_axis_title(f, 0), all.title, .usual_height = 17, .least_height = 6.5};
    for (size_t i = 0; i < f->study->n; i++)
        f->sheet.y_tic_width = cmx_max(
            f->sheet.y_tic_width,
            cmx_tic_width((cmx_interval){0, 1.3 * all.of[i].tallest + (all.of[i].tallest == 0)}));
    cmx_panel_per_sample(f, fill_panel, &all);
    return CMX_OK;
}
