#include "plot/kinds/bars.h"

#include "base/vector.h"
#include "model/integral.h"
#include "model/regroup.h"

#include <math.h>

enum { MOST_BARS = 2000, MOST_UNEQUAL_BARS = 80 };

/* An SD of this many bars gives a peak 15% above what a bar can hold. */
static const double narrow = 0.53;

static double breadth_of(const cmx_bars *bars, cmx_interval span)
{
    return bars->is_logarithmic ? log(span.upper / span.lower) : span.upper - span.lower;
}

double cmx_bar_height(const cmx_bars *bars, size_t i)
{
    double breadth = breadth_of(bars, cmx_class_span(&bars->sample, i));

    return bars->sample.classes[i].count * (breadth > 0 ? bars->unit / breadth : 1);
}

double cmx_expected_height(const cmx_bars *bars, int j, size_t i)
{
    const cmx_class *c = &bars->sample.classes[i];
    double share = 0;

    for (int own = j < 0 ? 0 : j; own < (j < 0 ? bars->density.k : j + 1); own++)
        share +=
            bars->density.weight[own] * cmx_density_share(&bars->density, own, c->lower, c->upper);
    return bars->area * share * cmx_net_keeps_class(bars->sample.gear.net, c->lower, c->upper) /
           breadth_of(bars, cmx_class_span(&bars->sample, i));
}

static size_t bar_middles(cmx_figure *f, const cmx_bars *bars, const double **sizes)
{
    double *middles = cmx_pool_alloc(&f->pool, bars->sample.n_classes, sizeof *middles);

    for (size_t i = 0; middles && i < bars->sample.n_classes; i++) {
        cmx_interval span = cmx_class_span(&bars->sample, i);

        middles[i] = (span.lower + span.upper) / 2;
    }
    *sizes = middles;
    return middles ? bars->sample.n_classes : 0;
}

static size_t bar_at(const cmx_bars *bars, double size)
{
    size_t i = 0;

    while (i + 1 < bars->sample.n_classes && bars->sample.classes[i].upper < size)
        i++;
    return i;
}

double cmx_curve_height(const cmx_bars *bars, int j, double size)
{
    const cmx_density *density = &bars->density;
    double sum = 0;

    if (bars->is_coarse)
        return cmx_expected_height(bars, j, bar_at(bars, size));
    for (int c = j < 0 ? 0 : j; c < (j < 0 ? density->k : j + 1); c++)
        sum += density->weight[c] *
               exp(cmx_class_log_density(&density->components[c], size, size, NULL));
    return bars->area * sum * cmx_net_keeps(bars->sample.gear.net, size) *
           (bars->is_logarithmic ? size : 1);
}

size_t cmx_curve_sizes(cmx_figure *f, const cmx_analysis *a, cmx_interval span,
                       const double **sizes)
{
    enum { MOST_SIZES = 1500 };
    double *list = cmx_pool_alloc(&f->pool, MOST_SIZES, sizeof *list);
    double size = cmx_max(span.lower, cmx_gear_reach(&a->prepared.sample.gear).lower),
           end = cmx_min(span.upper, cmx_gear_reach(&a->prepared.sample.gear).upper);
    double longest = (span.upper - span.lower) / (f->study->n > 1 ? 70 : 200);
    size_t n = 0;

    if (a->choice.mixture.family->positive)
        size = cmx_max(size, f->is_log_x ? 0 : longest / 4);
    for (; list && n + 1 < MOST_SIZES && size < end; n++) {
        double step =
            f->is_log_x ? longest * size * log(span.upper / span.lower) / (span.upper - span.lower)
                        : longest;

        list[n] = size;
        for (const cmx_cohort *c = a->choice.mixture.cohorts;
             c < a->choice.mixture.cohorts + a->choice.mixture.k; c++)
            step = cmx_min(step, cmx_max(c->sd / 5, fabs(size - c->mean) - 4 * c->sd));
        size += step;
    }
    if (list)
        list[n++] = end;
    *sizes = list;
    return n;
}

/* Scott's (1979) rule for a typical cohort, and not for the whole sample, whose spread is mostly
 * the gaps between cohorts. Bars stay wide enough to print. */
static double wanted_width(const cmx_study *study, cmx_interval span, bool logarithmic)
{
    double sum = 0, weight = 0,
           length = logarithmic ? log(span.upper / span.lower) : span.upper - span.lower;

    for (const cmx_analysis *a = study->analyses; a < study->analyses + study->n; a++)
        for (int j = 0; cmx_is_fitted(a) && j < a->choice.mixture.k; j++) {
            const cmx_cohort *c = &a->choice.mixture.cohorts[j];
            double sd = logarithmic ? c->sd / fabs(c->mean) : c->sd;

            sum += a->findings.caught[j] *
                   log(2.2 * sd / cbrt(1 + a->findings.caught[j] * a->choice.selection.n_fitted));
            weight += a->findings.caught[j];
        }
    return cmx_clamp(exp(sum / weight), length / (study->n > 1 ? 55 : 75), length / 14);
}

/* A whole number of steps, or rounding would leave a comb; and a round number of them. */
static double width_for(double step, double wanted)
{
    if (!(step > 0))
        return cmx_round_step(0.7 * wanted);

    double steps = wanted / step;
    return step * (steps < 4.5 ? cmx_max(rint(steps - 0.15), 1) : cmx_round_step(0.7 * steps));
}

static void make_classes(cmx_figure *f, const cmx_sample *sample, double wanted, cmx_bars *bars)
{
    double given = f->options->bin_width, step = sample->width;
    const cmx_class *first = sample->classes;
    double edge = isinf(first->lower) ? first->upper : first->lower;

    if (isnan(step) && given == 0 && sample->n_classes <= MOST_UNEQUAL_BARS) {
        bars->unit = cmx_sample_step(sample);
        cmx_fill_gaps(sample, MOST_BARS, &f->pool, &bars->sample);
        return;
    }
    bars->unit = given > 0 ? given : width_for(step, wanted);
    cmx_regroup(sample, step > 0 ? edge - step * ceil(edge / step - 1e-6) : 0, bars->unit, &f->pool,
                &bars->sample);
}

/* A logarithmic axis has no place for a class that reaches zero. */
static cmx_sample sizes_to_draw(const cmx_analysis *a, bool logarithmic)
{
    cmx_sample sample = cmx_drawn_sample(a);
    size_t first = 0;

    while (logarithmic && first < sample.n_classes && cmx_class_span(&sample, first).lower <= 0)
        first++;
    sample = cmx_sample_slice(&sample, first, sample.n_classes);
    return cmx_sample_trim(&sample);
}

static cmx_interval span_to_draw(const cmx_study *study, bool logarithmic)
{
    cmx_interval all = {INFINITY, -INFINITY};

    for (size_t i = 0; i < study->n; i++) {
        cmx_sample sample = sizes_to_draw(&study->analyses[i], logarithmic);

        all = sample.n_classes ? cmx_hull(all, cmx_sample_span(&sample)) : all;
    }
    return all;
}

/* Whole classes are joined, so that rounding leaves no comb. */
static void make_log_classes(cmx_figure *f, const cmx_sample *sample, double wanted, cmx_bars *bars)
{
    cmx_interval span = cmx_sample_span(sample);

    make_classes(f, sample, cmx_max(wanted * span.lower / 3, (span.upper - span.lower) / MOST_BARS),
                 bars);
    if (!f->pool.failed)
        cmx_join_by_ratio(&bars->sample, exp(0.85 * wanted), &f->pool, &bars->sample);
    bars->is_logarithmic = true;
    bars->unit = wanted;
}

static void make_bars(cmx_figure *f, const cmx_analysis *a, bool logarithmic, double wanted,
                      cmx_bars *bars)
{
    cmx_sample sample = sizes_to_draw(a, logarithmic);
    if (sample.n_classes == 0)
        return;

    (logarithmic ? make_log_classes : make_classes)(f, &sample, wanted, bars);
    for (size_t i = 0; i < bars->sample.n_classes; i++)
        bars->tallest = cmx_max(bars->tallest, cmx_bar_height(bars, i));
    if (f->pool.failed || !cmx_is_fitted(a) ||
        !cmx_density_init(&bars->density, &a->choice.mixture))
        return;

    const cmx_cohort *cohorts = a->choice.mixture.cohorts;
    double shares[CMX_MAX_COHORTS], tallest_bar = bars->tallest;
    cmx_interval reach = cmx_gear_reach(&sample.gear);

    bars->area = a->choice.selection.n_fitted * bars->unit /
                 cmx_shares_caught(&bars->density, &sample.gear, shares);
    for (int j = 0; j < a->choice.mixture.k; j++) {
        cmx_interval bar = cmx_class_span(&bars->sample, bar_at(bars, cohorts[j].mean));

        bars->is_coarse |= shares[j] > 0.02 && cohorts[j].sd < narrow * (bar.upper - bar.lower);
    }
    for (int j = 0; j < a->choice.mixture.k; j++)
        bars->tallest = cmx_clamp(
            cmx_curve_height(bars, -1, cmx_clamp(cohorts[j].mean, reach.lower, reach.upper)),
            bars->tallest, 3 * tallest_bar);
}

static const char *count_title(cmx_figure *f, const cmx_all_bars *all)
{
    bool whole = true;
    double unequal_unit = 0;

    for (size_t i = 0; i < f->study->n; i++) {
        const cmx_analysis *a = &f->study->analyses[i];

        whole &= a->prepared.scale == 1;
        if (all->of[i].sample.n_classes > 0 && isnan(all->of[i].sample.width))
            unequal_unit = all->of[i].unit;
    }
    const char *what =
        whole ? cmx_string(f, "Number of %s", f->study->settings->noun) : "Frequency";
    const char *unit = all->count_unit == 1     ? ""
                       : all->count_unit == 1e3 ? " (thousands)"
                                                : " (millions)";

    if (all->is_logarithmic)
        return cmx_string(f, "%s per %.2g%% of size%s", whole ? "Number" : what,
                          100 * expm1(unequal_unit), unit);
    return unequal_unit > 0
               ? cmx_string(f, "%s per %g of size%s", whole ? "Number" : what, unequal_unit, unit)
               : cmx_string(f, "%s%s", what, unit);
}

cmx_status cmx_make_bars(cmx_figure *f, bool logarithmic, cmx_all_bars *all, cmx_error *err)
{
    const cmx_study *study = f->study;
    cmx_interval span = span_to_draw(study, logarithmic);
    double wanted = wanted_width(study, span, logarithmic), given = f->options->bin_width,
           lowest = INFINITY;

    if (logarithmic && isinf(span.lower))
        return cmx_fail(err, CMX_ERR_INPUT, "--log-x needs sizes above zero.");
    if (given > 0 && span.upper - span.lower > MOST_BARS * given)
        return cmx_fail(err, CMX_ERR_INPUT,
                        "--bin-width %g would make over %d bars. Give a wider one.", given,
                        MOST_BARS);

    *all = (cmx_all_bars){cmx_pool_alloc(&f->pool, study->n, sizeof *all->of), span, logarithmic,
                          .tallest = 0};
    for (size_t i = 0; all->of && i < study->n; i++) {
        cmx_bars *bars = &all->of[i];

        make_bars(f, &study->analyses[i], logarithmic, wanted, bars);
        lowest = bars->tallest > 0 ? cmx_min(lowest, bars->tallest) : lowest;
        all->tallest = cmx_max(all->tallest, bars->tallest);
        span = bars->sample.n_classes ? cmx_sample_span(&bars->sample) : span;
        all->span = cmx_hull(all->span, span);
    }
    if (f->pool.failed)
        return cmx_no_memory(err);
    all->count_unit = f->options->ylabel || all->tallest < 1e5 || lowest < 1e3 ? 1
                      : lowest < 2e6                                           ? 1e3
                                                                               : 1e6;
    all->title = count_title(f, all);

    double pad = pow(all->span.upper / all->span.lower, 0.03);
    all->span = logarithmic ? (cmx_interval){all->span.lower / pad, all->span.upper * pad}
                            : cmx_padded(all->span, 0.03);
    return CMX_OK;
}

void cmx_bars_axis(cmx_figure *f, const cmx_all_bars *all)
{
    (all->is_logarithmic ? cmx_log_x_axis : cmx_x_axis)(f, all->span);
}

cmx_interval cmx_drawn_span(const cmx_study *study)
{
    return span_to_draw(study, false);
}

size_t cmx_sizes_over_bars(cmx_figure *f, const cmx_analysis *a, const cmx_bars *bars,
                           cmx_interval span, const double **sizes)
{
    return bars->is_coarse ? bar_middles(f, bars, sizes) : cmx_curve_sizes(f, a, span, sizes);
}
