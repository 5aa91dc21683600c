#include "plot/kinds/bars.h"

#include "base/vector.h"
#include "model/integral.h"
#include "model/regroup.h"

#include <math.h>

enum { MOST_BARS = 2000, MOST_UNEQUAL_BARS = 80 };

double cmx_bar_height(const cmx_bars *bars, size_t i)
{
    cmx_interval span = cmx_class_span(&bars->sample, i);

    return bars->sample.classes[i].count *
           (span.upper > span.lower ? bars->unit / (span.upper - span.lower) : 1);
}

double cmx_curve_height(const cmx_density *density, cmx_net net, double area, int j, double size)
{
    double sum = 0;

    for (int c = j < 0 ? 0 : j; c < (j < 0 ? density->k : j + 1); c++)
        sum += density->weight[c] *
               exp(cmx_class_log_density(&density->components[c], size, size, NULL));
    return area * sum * cmx_net_keeps(net, size);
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
        size = cmx_max(size, longest / 4);
    for (; list && n + 1 < MOST_SIZES && size < end; n++) {
        double step = longest;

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
static double wanted_width(const cmx_study *study, cmx_interval span)
{
    double sum = 0, weight = 0, length = span.upper - span.lower;

    for (const cmx_analysis *a = study->analyses; a < study->analyses + study->n; a++)
        for (int j = 0; cmx_is_fitted(a) && j < a->choice.mixture.k; j++) {
            sum += a->findings.caught[j] *
                   log(2.2 * a->choice.mixture.cohorts[j].sd /
                       cbrt(1 + a->findings.caught[j] * a->choice.selection.n_effective));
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

static void make_bars(cmx_figure *f, const cmx_analysis *a, double wanted, cmx_bars *bars)
{
    cmx_sample sample = cmx_drawn_sample(a);
    if (sample.n_classes == 0)
        return;

    sample.known = NULL;
    make_classes(f, &sample, wanted, bars);
    for (size_t i = 0; i < bars->sample.n_classes; i++)
        bars->tallest = cmx_max(bars->tallest, cmx_bar_height(bars, i));
    if (!cmx_is_fitted(a) || !cmx_density_init(&bars->density, &a->choice.mixture))
        return;

    double shares[CMX_MAX_COHORTS], tallest_bar = bars->tallest;
    bars->area = a->choice.selection.n_fitted * bars->unit /
                 cmx_shares_caught(&bars->density, &sample.gear, shares);
    for (int j = 0; j < a->choice.mixture.k; j++) {
        double at = cmx_clamp(a->choice.mixture.cohorts[j].mean, cmx_gear_reach(&sample.gear).lower,
                              cmx_gear_reach(&sample.gear).upper);

        bars->tallest =
            cmx_clamp(cmx_curve_height(&bars->density, bars->sample.gear.net, bars->area, -1, at),
                      bars->tallest, 3 * tallest_bar);
    }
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
    return unequal_unit > 0
               ? cmx_string(f, "%s per %g of size", whole ? "Number" : what, unequal_unit)
               : what;
}

cmx_status cmx_make_bars(cmx_figure *f, cmx_all_bars *all, cmx_error *err)
{
    const cmx_study *study = f->study;
    cmx_interval span = cmx_drawn_span(study);
    double wanted = wanted_width(study, span), given = f->options->bin_width;
    if (given > 0 && span.upper - span.lower > MOST_BARS * given)
        return cmx_fail(err, CMX_ERR_INPUT,
                        "--bin-width %g would make over %d bars. Give a wider one.", given,
                        MOST_BARS);

    *all = (cmx_all_bars){cmx_pool_alloc(&f->pool, study->n, sizeof *all->of), span, .tallest = 0};
    for (size_t i = 0; all->of && i < study->n; i++) {
        cmx_bars *bars = &all->of[i];

        make_bars(f, &study->analyses[i], wanted, bars);
        all->tallest = cmx_max(all->tallest, bars->tallest);
        span = bars->sample.n_classes ? cmx_sample_span(&bars->sample) : span;
        all->span = cmx_hull(all->span, span);
    }
    if (f->pool.failed)
        return cmx_no_memory(err);
    all->title = count_title(f, all);
    all->span = cmx_padded(all->span, 0.03);
    return CMX_OK;
}
