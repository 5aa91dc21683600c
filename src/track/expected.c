#include "track/expected.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

/* Animals that belong to no year class, at any size. */
static const double odd_share = 0.002;
/* Known ages that are wrong, and say nothing. */
static const double misread_share = 0.03;
static const double difference = 1e-6, furthest_sds = 5.5;

void cmx_curves_init(cmx_curves *curves, const cmx_stock *s, const double *x, bool with_slopes)
{
    const cmx_bins *bins = &s->catches->bins;

    curves->at = cmx_curve_at(x, s->spread);
    for (int i = 0; i < bins->n; i++)
        curves->caught[i] =
            cmx_net_keeps(curves->at.net, bins->middle[i]) * (bins->edge[i + 1] - bins->edge[i]);
    for (int p = 0; with_slopes && p < CMX_CURVE_PARAMETERS; p++) {
        double theta[CMX_CURVE_PARAMETERS];

        memcpy(theta, x, sizeof theta);
        theta[p] += difference;
        curves->moved[p] = cmx_curve_at(theta, s->spread);
    }
}

/* One year class's part of the catch in bins `first` onward, and its slopes in its log mean and log
 * SD. */
typedef struct {
    int first, n;
    double caught[CMX_MOST_BINS], by_mean[CMX_MOST_BINS], by_sd[CMX_MOST_BINS];
    double in_curve[CMX_CURVE_PARAMETERS]
                   [3]; /* the slopes of its log number, log mean and log SD */
} part;

/* A bin is taken at its middle, with its width added to the variance (Sheppard's correction). */
static bool find_part(const cmx_stock *s, const cmx_curves *curves, cmx_year_class own, part *p)
{
    const cmx_bins *bins = &s->catches->bins;
    double t[CMX_MOST_BINS], second[3][CMX_MOST_BINS];
    int home = cmx_bin_of(bins, own.mean);
    double width = bins->edge[home + 1] - bins->edge[home];
    cmx_component c;
    cmx_family_jacobian d;

    /* The width runs smoothly from bin to bin, and no cohort may slip between two middles. */
    if (home + 1 < bins->n)
        width += (bins->edge[home + 2] - bins->edge[home + 1] - width) *
                 cmx_clamp((own.mean - bins->edge[home]) / width, 0, 1);
    double variance = cmx_max(own.sd * own.sd + width * width / 12, width * width / 6);
    if (!cmx_component_init(&c, s->family, own.mean, sqrt(variance)))
        return false;

    cmx_interval near = s->family->neighbourhood(&c, furthest_sds);
    p->first = cmx_bin_of(bins, near.lower);
    p->n = cmx_bin_of(bins, near.upper) + 1 - p->first;
    for (int i = 0; i < p->n; i++)
        t[i] = ((s->family->positive ? bins->log_middle : bins->middle)[p->first + i] - c.origin) /
               c.unit;
    s->family->evaluate(
        &c, t, p->n,
        (cmx_family_rows){p->caught, p->by_mean, p->by_sd, {second[0], second[1], second[2]}});
    for (int i = 0; i < p->n; i++)
        p->caught[i] = cmx_max(own.log_number + c.log_constant - p->caught[i] / 2 -
                                   (s->family->positive ? bins->log_middle[p->first + i] : 0),
                               -300);
    cmx_exp_each(p->caught, (size_t)p->n);

    s->family->jacobian(&c, &d);
    double own_part = variance > width * width / 6 ? own.sd * own.sd / variance : 0;
    for (int i = 0; i < p->n; i++) {
        double a = p->by_mean[i], b = p->by_sd[i];

        p->caught[i] *= curves->caught[p->first + i];
        p->by_mean[i] = p->caught[i] * own.mean * (a * d.first[0][0] + b * d.first[1][0]);
        p->by_sd[i] = p->caught[i] * own_part * (a * d.first[0][1] + b * d.first[1][1]);
    }
    return true;
}

/* The curve is cheap and has many parameters, so its slopes are taken by differences. */
CMX_VECTORISED static void add_slopes(const cmx_stock *s, const cmx_curves *curves, size_t date,
                                      int slot, part *p, cmx_linearised *linear)
{
    double when = s->catches->of[s->first + date].date;
    int year = cmx_slot_year(s, date, slot);
    cmx_year_class here, there;

    memcpy(linear->slopes[2 * slot] + p->first, p->caught, (size_t)p->n * sizeof(double));
    memcpy(linear->slopes[2 * slot + 1] + p->first, p->by_mean, (size_t)p->n * sizeof(double));
    memset(p->in_curve, 0, sizeof p->in_curve);
    cmx_year_class_at(&curves->at, year, when, slot == s->ages - 1, &here);
    for (int q = 0; q < CMX_CURVE_PARAMETERS; q++) {
        if (s->beliefs[q].sd == 0 ||
            !cmx_year_class_at(&curves->moved[q], year, when, slot == s->ages - 1, &there))
            continue;

        double *row = linear->slopes[2 * s->ages + q] + p->first;
        double *d = p->in_curve[q];
        d[0] = (there.log_number - here.log_number) / difference;
        d[1] = (there.mean / here.mean - 1) / difference;
        d[2] = (there.sd / here.sd - 1) / difference;
        for (int i = 0; i < p->n; i++)
            row[i] += d[0] * p->caught[i] + d[1] * p->by_mean[i] + d[2] * p->by_sd[i];
    }
}

/* Adds the score of some aged animals. Their own part has `weight` of their chance. */
static void add_aged_score(const cmx_stock *s, const cmx_aged *aged, int slot, const part *p,
                           double all, double weight, cmx_linearised *linear)
{
    int i = aged->bin - p->first, n = 2 * s->ages + CMX_CURVE_PARAMETERS;
    double score[CMX_MOST_SLOPES] = {0}, by_mean = p->by_mean[i] / p->caught[i],
           by_sd = p->by_sd[i] / p->caught[i];

    score[2 * slot] = 1;
    score[2 * slot + 1] = by_mean;
    for (int q = 0; q < CMX_CURVE_PARAMETERS; q++)
        score[2 * s->ages + q] =
            p->in_curve[q][0] + p->in_curve[q][1] * by_mean + p->in_curve[q][2] * by_sd;
    for (int r = 0; r < n; r++) {
        score[r] = weight * (score[r] - linear->slopes[r][aged->bin] / all);
        linear->aged_gradient[r] += aged->animals * score[r];
        for (int q = 0; q <= r; q++)
            linear->aged_information[r][q] += aged->animals * score[r] * score[q];
    }
}

/* Each age is taken given its size, so the animals may have been picked by size. The net cancels.
 */
static double aged_loglik(const cmx_stock *s, size_t date, const part *parts, const double *caught,
                          cmx_linearised *linear)
{
    const cmx_catch *own = &s->catches->of[s->first + date];
    double loglik = 0;

    for (size_t a = 0; a < own->n_aged; a++) {
        const cmx_aged *aged = &own->aged[a];
        int slot = cmx_slot_of_age(s, date, aged->age);
        const part *p = slot >= 0 && slot < s->ages ? &parts[slot] : NULL;
        bool within = p && aged->bin >= p->first && aged->bin < p->first + p->n;
        double right =
            within ? (1 - misread_share) * p->caught[aged->bin - p->first] / caught[aged->bin] : 0;
        double chance = right + misread_share / CMX_MOST_AGES;

        loglik += aged->animals * log(chance);
        if (linear && right > 1e-9)
            add_aged_score(s, aged, slot, p, caught[aged->bin], right / chance, linear);
    }
    return loglik;
}

static void add_net_slopes(const cmx_stock *s, const cmx_curves *curves, const double *caught,
                           cmx_linearised *linear)
{
    const cmx_bins *bins = &s->catches->bins;
    cmx_net net = curves->at.net;
    double steepness = cmx_net_steepness(net);

    for (int i = 0; i < bins->n; i++) {
        double escaping = caught[i] * (1 - curves->caught[i] / (bins->edge[i + 1] - bins->edge[i]));

        if (s->beliefs[CMX_LOG_L50].sd > 0)
            linear->slopes[2 * s->ages + CMX_LOG_L50][i] -= escaping * steepness * bins->middle[i];
        if (s->beliefs[CMX_LOG_RAMP].sd > 0)
            linear->slopes[2 * s->ages + CMX_LOG_RAMP][i] -=
                escaping * steepness * (bins->middle[i] - net.l50);
    }
}

CMX_INLINE double sum_of(const double *values, int n)
{
    cmx_lanes sums = {0};
    double rest = 0;
    int i = 0;

    for (; i + CMX_LANES <= n; i += CMX_LANES)
        sums += CMX_FROM(values + i);
    for (; i < n; i++)
        rest += values[i];
    return CMX_SUM(sums) + rest;
}

/* From slopes of the numbers caught, to those of the standardised counts. */
CMX_VECTORISED static void standardise(const cmx_stock *s, const cmx_catch *own, double weight,
                                       const double *caught, const double *chances,
                                       cmx_linearised *linear)
{
    int n = s->catches->bins.n;
    double total = sum_of(caught, n), factor[CMX_MOST_BINS];

    for (int i = 0; i < n; i++) {
        double expected = own->animals * chances[i], excess = own->count[i] - expected;

        factor[i] = expected > 0 ? sqrt(weight / expected) : 0;
        linear->residuals[i] = factor[i] * excess;
        factor[i] *= (1 - odd_share) * own->animals / total;
        if (weight * expected >= 0.5) {
            linear->pearson += excess * excess / expected;
            linear->cells++;
        }
    }
    for (int r = 0; r < 2 * s->ages + CMX_CURVE_PARAMETERS; r++) {
        double *row = linear->slopes[r];

        cmx_catch_gather(own, n, row);
        double growth = sum_of(row, n) / total;
        for (int i = 0; i < n; i++)
            row[i] = factor[i] * (row[i] - growth * caught[i]);
    }
}

static void clear(const cmx_stock *s, cmx_linearised *linear)
{
    memset(linear->slopes, 0,
           (size_t)(2 * s->ages + CMX_CURVE_PARAMETERS) * sizeof *linear->slopes);
    linear->pearson = linear->cells = 0;
    if (s->catches->has_ages) {
        memset(linear->aged_gradient, 0, sizeof linear->aged_gradient);
        memset(linear->aged_information, 0, sizeof linear->aged_information);
    }
}

double cmx_date_loglik(const cmx_stock *s, const cmx_curves *curves, const double *x, size_t date,
                       cmx_linearised *linear)
{
    const cmx_catch *own = &s->catches->of[s->first + date];
    int n = s->catches->bins.n;
    double caught[CMX_MOST_BINS] = {0}, chances[CMX_MOST_BINS] = {0}, ratios[CMX_MOST_BINS];
    double weight =
        1 / (cmx_max(s->dispersion, own->design_effect) + own->animals / s->most_trusted);

    part parts[CMX_MOST_AGES];

    if (linear)
        clear(s, linear);
    for (int slot = 0; slot < s->ages; slot++) {
        cmx_year_class year_class;
        part *p = &parts[slot];

        p->first = p->n = 0;
        if (!cmx_slot_class(s, &curves->at, x, date, slot, &year_class))
            continue;
        if (!find_part(s, curves, year_class, p))
            return -INFINITY;
        for (int i = 0; i < p->n; i++)
            caught[p->first + i] += p->caught[i];
        if (linear)
            add_slopes(s, curves, date, slot, p, linear);
    }

    double of_ages = aged_loglik(s, date, parts, caught, linear);
    if (linear)
        add_net_slopes(s, curves, caught, linear);
    cmx_catch_gather(own, n, caught);

    double total = sum_of(caught, n);
    if (!(total > 1e-100 && total < INFINITY))
        return -INFINITY;
    for (int i = own->lowest; i <= own->highest; i++)
        chances[i] =
            (1 - odd_share) * caught[i] / total + odd_share / (own->highest + 1 - own->lowest);
    if (linear)
        standardise(s, own, weight, caught, chances, linear);
    for (int i = 0; i < n; i++)
        ratios[i] = own->count[i] > 0 ? own->animals * chances[i] / own->count[i] : 1;
    cmx_log_each(ratios, (size_t)n);
    return of_ages + weight * cmx_dot(own->count, ratios, n);
}

double cmx_stock_height(const cmx_stock *s, const double *x)
{
    cmx_curves curves;
    double height = 0;

    cmx_curves_init(&curves, s, x, false);
    for (size_t date = 0; date < s->n; date++)
        height += cmx_date_loglik(s, &curves, x, date, NULL);
    for (size_t i = 0; i < cmx_stock_length(s); i++)
        height += cmx_stock_prior(s, x, i).value;
    return isnan(height) ? -INFINITY : height;
}
