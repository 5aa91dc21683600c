#include "analysis/stock_values.h"

#include "base/text.h"
#include "base/vector.h"
#include "track/resample.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

/* No stock follows the model exactly, and no number of animals mends that. These relative errors,
 * of L∞, K, Z and L50, are added to the fit's own; scripts/stocks.py measures the coverage. */
static const struct {
    int parameter;
    double error;
} discrepancies[] = {
    {CMX_LOG_LINF, 0.015}, {CMX_LOG_K, 0.03}, {CMX_LOG_Z, 0.08}, {CMX_LOG_L50, 0.04}};

static const double nudge = 1e-3, loose_ratio = 2, close_rival = 3, decisive_lead = 5,
                    other_k = 0.25, far_beyond = 1.3, short_lived_k = 3, straying = 0.06;

#define warn(series, ...) cmx_note(&(series)->warnings, &(series)->pool, __VA_ARGS__)

bool cmx_has_growth_value(const cmx_series *series, int value)
{
    if (value == CMX_AMPLITUDE || value == CMX_PHASE)
        return series->growth == CMX_SEASONAL_CURVE;
    return value < CMX_F || series->analyses->task.settings->stock.natural_mortality > 0;
}

/* Times wrap around the year where the fit does, so that they stay smooth near it. */
static double near_time(double time, double fitted)
{
    return fitted - floor(fitted) + remainder(time - fitted, 1);
}

static void values_at(const cmx_series *series, const double *theta, double *values)
{
    const cmx_curve c = cmx_curve_at(theta, series->curve.spread), *fitted = &series->curve;

    values[CMX_LINF] = c.linf;
    values[CMX_K] = c.k;
    values[CMX_PHI_PRIME] = log10(c.k * c.linf * c.linf);
    values[CMX_T0] = near_time(c.birth, fitted->birth);
    values[CMX_RECRUITMENT] = near_time(cmx_curve_reaches(&c, series->recruit_size),
                                        cmx_curve_reaches(fitted, series->recruit_size));
    values[CMX_AMPLITUDE] = hypot(c.season_cos, c.season_sin);
    values[CMX_PHASE] = near_time(atan2(c.season_sin, c.season_cos) / (2 * CMX_PI),
                                  atan2(fitted->season_sin, fitted->season_cos) / (2 * CMX_PI));
    values[CMX_Z] = c.z;
    values[CMX_L50] = c.net.l50;
    values[CMX_L95] = c.net.l95;
}

static void add_variances(const cmx_series *series, const double *theta, const double *values,
                          double *variances)
{
    double moved[CMX_N_GROWTH_VALUES];

    values_at(series, theta, moved);
    for (int v = 0; v < CMX_F; v++)
        variances[v] += cmx_square((moved[v] - values[v]) / nudge);
}

/* As for one sample, a rival reaches as far as its handicap leaves room for. */
static void allow_for_rivals(cmx_series *series, const cmx_curve_fit *found, double level)
{
    static const int shared[] = {CMX_LINF, CMX_K, CMX_PHI_PRIME, CMX_Z, CMX_L50, CMX_L95};
    double z = gsl_cdf_ugaussian_Pinv((1 + level) / 2);

    for (const struct cmx_rival_curve *r = found->rivals; r < found->rivals + found->n_rivals;
         r++) {
        double room = z * z - 2 * r->behind, values[CMX_N_GROWTH_VALUES];

        values_at(series, r->theta, values);
        for (size_t i = 0; room > 0 && i < CMX_COUNT(shared); i++) {
            cmx_estimate *e = &series->values[shared[i]];
            if (!(e->se > 0))
                continue;

            double factor = exp(sqrt(room) * e->se / fabs(e->value));

            e->lower = fmin(e->lower, values[shared[i]] / factor);
            e->upper = fmax(e->upper, values[shared[i]] * factor);
        }
    }
}

/* Resamples share their year classes, and so miss some of the error. They can only widen an
 * interval. */
static void allow_for_resamples(cmx_series *series, const cmx_stock *stock,
                                const cmx_settings *settings)
{
    size_t n = (size_t)settings->bootstrap;
    const double *thetas =
        cmx_resample_dates(stock, n, settings->plan.seed, series->progress, &series->pool);
    double *values = cmx_pool_alloc(&series->pool, n, CMX_N_GROWTH_VALUES * sizeof *values);
    if (!thetas || !values)
        return;

    for (size_t i = 0; i < n; i++)
        values_at(series, thetas + i * CMX_CURVE_PARAMETERS, values + i * CMX_N_GROWTH_VALUES);
    for (int v = 0; v < CMX_F; v++) {
        cmx_estimate *e = &series->values[v], drawn = *e;

        series->pool.failed |=
            !cmx_percentile_estimate(values + v, n, CMX_N_GROWTH_VALUES, settings->level, &drawn);
        if (e->se > 0)
            *e = (cmx_estimate){e->value, fmax(e->se, drawn.se), fmin(e->lower, drawn.lower),
                                fmax(e->upper, drawn.upper)};
    }
}

static void subtract_natural(cmx_estimate *values, double natural)
{
    cmx_estimate z = values[CMX_Z];

    values[CMX_F] = (cmx_estimate){z.value - natural, z.se, z.lower - natural, z.upper - natural};
    values[CMX_EXPLOITATION] =
        (cmx_estimate){1 - natural / z.value, natural * z.se / cmx_square(z.value),
                       1 - natural / z.lower, 1 - natural / z.upper};
}

void cmx_estimate_growth(cmx_series *series, cmx_curve_fit *found)
{
    static const cmx_scale scales[CMX_N_GROWTH_VALUES] = {
        [CMX_LINF] = CMX_LOG, [CMX_K] = CMX_LOG,   [CMX_AMPLITUDE] = CMX_LOG,
        [CMX_Z] = CMX_LOG,    [CMX_L50] = CMX_LOG, [CMX_L95] = CMX_LOG};
    const cmx_settings *settings = series->analyses->task.settings;
    const cmx_stock *stock = &found->best;
    double values[CMX_N_GROWTH_VALUES], variances[CMX_N_GROWTH_VALUES] = {0},
                                        theta[CMX_CURVE_PARAMETERS];

    values_at(series, stock->x, values);
    for (int direction = 0; direction < cmx_stock_shared(stock); direction++)
        add_variances(series, cmx_stock_moved(stock, &found->scoring, direction, nudge), values,
                      variances);
    for (size_t i = 0; i < CMX_COUNT(discrepancies); i++) {
        int p = discrepancies[i].parameter;

        memcpy(theta, stock->x, sizeof theta);
        theta[p] += stock->beliefs[p].sd > 0 ? nudge * discrepancies[i].error : 0;
        add_variances(series, theta, values, variances);
    }

    /* A held value is given back as it was typed, not by way of its log. */
    for (size_t i = 0; i < CMX_N_HELD_VALUES; i++)
        if (settings->stock.held[cmx_held_parameters[i]] && cmx_held_parameters[i] != CMX_BIRTH)
            values[cmx_text_lookup(cmx_held_names[i], cmx_growth_value_names,
                                   CMX_N_GROWTH_VALUES)] =
                settings->stock.value[cmx_held_parameters[i]];
    for (int v = 0; v < CMX_F; v++)
        series->values[v] =
            cmx_wald_estimate(values[v], sqrt(variances[v]), scales[v], settings->level);
    allow_for_rivals(series, found, settings->level);
    if (settings->bootstrap > 0)
        allow_for_resamples(series, stock, settings);
    subtract_natural(series->values, settings->stock.natural_mortality);
}

void cmx_advise_on_growth(cmx_series *series, const cmx_curve_fit *found)
{
    const cmx_estimate *linf = &series->values[CMX_LINF], *k = &series->values[CMX_K];
    const char *noun = series->analyses->log.noun;
    const struct cmx_rival_curve *rival = found->rivals, *end = rival + found->n_rivals;

    while (rival < end && fabs(rival->theta[CMX_LOG_K] - log(k->value)) < other_k)
        rival++;

    if (found->two_broods_lead > decisive_lead)
        warn(series,
             "Do not use this curve: it assumes one brood a year, and two fit the sizes far "
             "better, with K near %.2g. Or these are masses, and not lengths. Use --growth none.",
             found->two_broods_k);
    if (k->upper > loose_ratio * k->lower || linf->upper > sqrt(loose_ratio) * linf->lower)
        warn(series,
             "The data do not pin the curve down, so it rests much on what is usual. More dates, "
             "more large "
             "%s or --fix linf=... would help; --growth none needs no curve.",
             noun);
    else if (linf->value > far_beyond * found->best.catches->large && linf->se > 0 &&
             !found->best.catches->is_cut_short)
        warn(series,
             "Linf is far beyond the largest %s, so it and K rest on extrapolation. Phi-prime is "
             "safer to compare.",
             noun);
    if (rival < end && rival->behind < close_rival)
        warn(series,
             "Another curve fits almost as well: Linf %.4g, K %.3g. Use what you know, with --fix.",
             exp(rival->theta[CMX_LOG_LINF]), exp(rival->theta[CMX_LOG_K]));
    if (k->value > short_lived_k ||
        hypot(series->departure[CMX_CLASS_SIZE], series->departure[CMX_DATE_SIZE]) > straying)
        warn(series,
             "The sizes follow one brood a year poorly. If these %s breed more often or live under "
             "a year, "
             "use --growth none. Check --plot progression=FILE.pdf.",
             noun);
    if (series->values[CMX_F].value < 0)
        warn(series,
             "Z is below the --natural-mortality, so F is negative. One of the two is wrong.");
    if (!series->converged)
        warn(series,
             "The fit of the curve did not converge. Try --fix linf=..., or --growth none.");
}
