/* The normal and the lognormal. In both t is standard normal: A = t, D = t² and B = D - 1. */
#include "model/family.h"

#include <math.h>

static bool standardise(cmx_component *c, double origin, double unit)
{
    c->origin = origin;
    c->unit = unit;
    c->log_constant = -log(unit) - CMX_LOG_ROOT_TWO_PI;
    c->variance_b = 2;
    c->statistics =
        (cmx_two_statistics){c->family->positive, origin, unit, .quadratic = 1, .mean_b = 1};
    return true;
}

static void evaluate(const cmx_component *c, const double *t, int n, cmx_family_rows rows)
{
    (void)c;
    for (int i = 0; i < n; i++) {
        rows.a[i] = t[i];
        rows.deviance[i] = t[i] * t[i];
        rows.b[i] = t[i] * t[i] - 1;
    }
}

static double t_at_deviance(const cmx_component *c, double level, double sign)
{
    (void)c;
    return sign * sqrt(level);
}

static void curvature(const cmx_component *c, cmx_score_sums sums, double second[3])
{
    (void)c;
    second[0] = -sums.count;
    second[1] = -2 * sums.a;
    second[2] = -2 * (sums.b + sums.count);
}

/* The mean and SD of the animals on the scale of u. One step may shrink an SD a thousandfold. */
static void refit_moments(const cmx_component *c, cmx_score_sums sums, double *mean, double *sd)
{
    double shift = sums.a / sums.count, mean_square = sums.b / sums.count + 1;

    *mean = c->origin + c->unit * shift;
    *sd = c->unit * sqrt(cmx_max(mean_square - shift * shift, 1e-6));
}

/* The log of the odds for one cohort against another is c + b t + a t², with the first's t. This
 * is its rising root, on the scale of u, in the form that does not cancel. */
static double rising_root(const cmx_component *low, const cmx_component *high, double lead)
{
    double ratio = low->unit / high->unit, shift = (low->origin - high->origin) / high->unit;
    double a = (1 - ratio * ratio) / 2, b = -ratio * shift;
    double c = lead + high->log_constant - low->log_constant - shift * shift / 2;
    double root = sqrt(b * b - 4 * a * c);
    double t = b > 0 ? -2 * c / (b + root) : (root - b) / (2 * a);

    return low->origin + low->unit * t;
}

static bool normal_prepare(cmx_component *c)
{
    return standardise(c, c->mean, c->sd);
}

static cmx_interval normal_neighbourhood(const cmx_component *c, double root)
{
    return (cmx_interval){c->origin - root * c->unit, c->origin + root * c->unit};
}

static void normal_jacobian(const cmx_component *c, cmx_family_jacobian *jacobian)
{
    *jacobian = (cmx_family_jacobian){.first = {{1 / c->unit, 0}, {0, 1}}};
}

const cmx_family cmx_normal = {
    .name = "normal",
    .gaussian = true,
    .two_statistics = true,
    .by_default = true,
    .prepare = normal_prepare,
    .evaluate = evaluate,
    .t_at_deviance = t_at_deviance,
    .neighbourhood = normal_neighbourhood,
    .jacobian = normal_jacobian,
    .curvature = curvature,
    .refit = refit_moments,
    .overtaking_size = rising_root,
};

static bool lognormal_prepare(cmx_component *c)
{
    double variance = log1p(cmx_square(c->sd / c->mean));

    return variance > 0 && standardise(c, log(c->mean) - variance / 2, sqrt(variance));
}

static cmx_interval lognormal_neighbourhood(const cmx_component *c, double root)
{
    cmx_interval logs = normal_neighbourhood(c, root);

    return (cmx_interval){exp(logs.lower), exp(logs.upper)};
}

static void lognormal_jacobian(const cmx_component *c, cmx_family_jacobian *jacobian)
{
    /* The variance of log x depends on log cv alone; so do the origin's offset and the spread. */
    double cv2 = cmx_square(c->sd / c->mean), q = cv2 / (1 + cv2), variance = c->unit * c->unit;
    double by_cv[2] = {-q / c->unit, q / variance};
    double by_cv_twice[2] = {-2 * q * (1 - q) / c->unit,
                             2 * q * (1 - q) / variance - 2 * cmx_square(q / variance)};

    cmx_jacobian_from_cv(c, by_cv, by_cv_twice, jacobian);
}

static void lognormal_refit(const cmx_component *c, cmx_score_sums sums, double *mean, double *sd)
{
    double mean_log, sd_log;

    refit_moments(c, sums, &mean_log, &sd_log);
    *mean = exp(mean_log + sd_log * sd_log / 2);
    *sd = *mean * sqrt(expm1(sd_log * sd_log));
}

static double lognormal_overtaking(const cmx_component *low, const cmx_component *high, double lead)
{
    return exp(rising_root(low, high, lead));
}

const cmx_family cmx_lognormal = {
    .name = "lognormal",
    .positive = true,
    .gaussian = true,
    .two_statistics = true,
    .by_default = true,
    .prepare = lognormal_prepare,
    .evaluate = evaluate,
    .t_at_deviance = t_at_deviance,
    .neighbourhood = lognormal_neighbourhood,
    .jacobian = lognormal_jacobian,
    .curvature = curvature,
    .refit = lognormal_refit,
    .overtaking_size = lognormal_overtaking,
};
