/* The Weibull. The origin of t is the log of its scale, and the unit is 1/shape. Then t has the
 * density exp(t - e^t), so D = 2 (e^t - 1 - t), A = e^t - 1 and B = t A - 1. */
#include "model/family.h"

#include <gsl/gsl_sf_gamma.h>
#include <gsl/gsl_sf_psi.h>
#include <math.h>

/* Outside these CVs the shape cannot be found to enough digits. */
static const double least_cv = 1e-4, greatest_cv = 30;

static const double euler = 0.57721566490153286;

/* Beyond this t the density is far under the smallest double, and e^t soon overflows. */
static const double greatest_t = 200;

/* log(1 + cv²), and its derivative in the unit. */
static double log_moment_ratio(double unit)
{
    return gsl_sf_lngamma(1 + 2 * unit) - 2 * gsl_sf_lngamma(1 + unit);
}

static double moment_ratio_slope(double unit)
{
    return 2 * (gsl_sf_psi(1 + 2 * unit) - gsl_sf_psi(1 + unit));
}

static bool prepare(cmx_component *c)
{
    double cv = c->sd / c->mean, wanted = log1p(cv * cv);

    if (cv < least_cv || cv > greatest_cv)
        return false;

    /* Newton's steps, from the series for a small CV. The ratio is convex, so they converge. */
    double first = sqrt(6 * wanted) / CMX_PI,
           unit = first * (1 + 0.73 * first + 0.12 * first * first);
    for (double step = unit; fabs(step) > 1e-6 * unit;) {
        step = (log_moment_ratio(unit) - wanted) / moment_ratio_slope(unit);
        unit -= step;
    }
    c->unit = unit;
    c->origin = log(c->mean) - gsl_sf_lngamma(1 + unit);
    c->log_constant = -1 - log(unit);
    return true;
}

static void evaluate(const cmx_component *c, const double *t, int n, cmx_family_rows rows)
{
    (void)c;
    for (int i = 0; i < n; i++)
        rows.a[i] = cmx_clamp(t[i], -greatest_t, greatest_t);
    cmx_exp_each(rows.a, (size_t)n);
    for (int i = 0; i < n; i++) {
        double grown = rows.a[i], a = grown - 1;

        rows.a[i] = a;
        rows.deviance[i] = 2 * (a - t[i]);
        rows.b[i] = t[i] * a - 1;
        rows.second[0][i] = -grown;
        rows.second[1][i] = -a - t[i] * grown;
        rows.second[2][i] = t[i] * rows.second[1][i];
    }
}

/* e^t = 1 + t + D/2. Above the mode, a t beyond the answer gives a nearer one that still is. */
static double t_at_deviance(const cmx_component *c, double level, double sign)
{
    (void)c;
    if (sign < 0)
        return -1 - level / 2;
    return log1p(log1p(sqrt(level) + level / 2) + level / 2);
}

static cmx_interval neighbourhood(const cmx_component *c, double root)
{
    return (cmx_interval){exp(c->origin + c->unit * t_at_deviance(c, root * root, -1)),
                          exp(c->origin + c->unit * t_at_deviance(c, root * root, 1))};
}

static void jacobian(const cmx_component *c, cmx_family_jacobian *out)
{
    double cv2 = cmx_square(c->sd / c->mean), q = cv2 / (1 + cv2), unit = c->unit;
    double psi = gsl_sf_psi(1 + unit), psi_1 = gsl_sf_psi_1(1 + unit);
    double slope = moment_ratio_slope(unit), bend = 4 * gsl_sf_psi_1(1 + 2 * unit) - 2 * psi_1;

    /* The unit's derivatives in log cv, by differentiating its defining equation. */
    double first = 2 * q / slope, second = (4 * q * (1 - q) - bend * first * first) / slope;
    cmx_jacobian_from_cv(c, (double[]){-psi * first / unit, first / unit},
                         (double[]){-(psi_1 * first * first + psi * second) / unit,
                                    second / unit - cmx_square(first / unit)},
                         out);
}

static void curvature(const cmx_component *c, cmx_score_sums sums, double second[3])
{
    (void)c;
    (void)sums;
    second[0] = second[1] = second[2] = 0;
}

/* There is no closed form, so this is one step of Fisher scoring, kept short. An animal's
 * information is 1 on the location, π²/6 + (1 - γ)² on the spread, and 1 - γ on both. */
static void refit(const cmx_component *c, cmx_score_sums sums, double *mean, double *sd)
{
    double a = sums.a / sums.count, b = sums.b / sums.count;
    double widening = cmx_clamp((b - (1 - euler) * a) * 6 / (CMX_PI * CMX_PI), -0.5, 0.5);
    double shift = log1p(cmx_max(a, -0.9)) - (1 - euler) * widening, unit = c->unit * exp(widening);

    *mean = exp(c->origin + c->unit * shift + gsl_sf_lngamma(1 + unit));
    *sd = *mean * sqrt(expm1(log_moment_ratio(unit)));
}

static double log_odds(const cmx_component *low, const cmx_component *high, double lead, double u)
{
    double t_low = cmx_min((u - low->origin) / low->unit, greatest_t);
    double t_high = cmx_min((u - high->origin) / high->unit, greatest_t);

    return lead + high->log_constant - low->log_constant + t_high - exp(t_high) - t_low +
           exp(t_low);
}

/* Two Weibull curves may cross three times. This is the rising crossing nearest to halfway. */
static double overtaking_size(const cmx_component *low, const cmx_component *high, double lead)
{
    enum { STRIDES = 80, HALVINGS = 50 };
    double middle = (low->origin + high->origin) / 2;
    double stride = (low->unit + high->unit + fabs(high->origin - low->origin) / 4) / 8;

    for (int i = 0; i < 2 * STRIDES; i++) {
        int place = i % 2 ? -1 - i / 2 : i / 2;
        double below = middle + place * stride, above = below + stride;

        if (!(log_odds(low, high, lead, below) < 0 && log_odds(low, high, lead, above) >= 0))
            continue;
        for (int halving = 0; halving < HALVINGS; halving++) {
            double between = (below + above) / 2;
            *(log_odds(low, high, lead, between) < 0 ? &below : &above) = between;
        }
        return exp(above);
    }
    return NAN;
}

const cmx_family cmx_weibull = {
    .name = "weibull",
    .positive = true,
    .prepare = prepare,
    .evaluate = evaluate,
    .t_at_deviance = t_at_deviance,
    .neighbourhood = neighbourhood,
    .jacobian = jacobian,
    .curvature = curvature,
    .refit = refit,
    .overtaking_size = overtaking_size,
};
