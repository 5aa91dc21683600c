/* The work is done in t: A itself, or log(x/mean)/cv for the gamma. There the density is
 * exp(-B/2), log-concave with its mode at 0, so the part of a class that matters is easy to find
 * and a fixed Gauss-Legendre rule on each side of the mode is good to about 1e-9. This avoids
 * GSL's gamma distribution function, which is silently wrong at large shapes. */
#include "model/integral.h"

#include "base/vector.h"

#include <math.h>

enum { NODES = 16 };

static const double node_at[NODES / 2] = {
    0.0052995325041750307, 0.0277124884633837,  0.067184398806084122, 0.1222977958224985,
    0.19106187779867811,   0.27099161117138632, 0.35919822461037054,  0.45249374508118129};
static const double node_weight[NODES / 2] = {
    0.013576229705877019, 0.031126761969323853, 0.047579255841246296, 0.062314485627767015,
    0.074797994408288382, 0.08457825969750131,  0.091301707522461806, 0.094725305227534293};

/* Beyond this rise in B the density is under 1e-11 of the class's largest. */
static const double negligible_rise = 50;

static double t_of(const cmx_component *c, double x)
{
    if (!c->family->positive)
        return (x - c->centre) / c->scale;
    if (x <= 0)
        return -INFINITY;
    return c->skew > 0 ? log(x / c->mean) / c->skew : (log(x) - c->centre) / c->scale;
}

static double a_of(double skew, double t)
{
    return skew > 0 ? expm1(skew * t) / skew : t;
}

static double b_of(double skew, double t, double a)
{
    return skew > 0 ? 2 * (a - t) / skew : t * t;
}

/* Where B reaches `level`, on the side of the mode given by `sign`. */
static double t_at_level(double skew, double level, double sign)
{
    if (skew == 0)
        return sign * sqrt(level);

    /* B is convex, so from a start beyond the answer Newton's steps never fall short of it. */
    double root = sqrt(level);
    double t = sign > 0 ? log1p(skew * (root + skew * level / 2)) / skew : -root - skew * level / 2;
    for (int step = 0; step < 2; step++) {
        double a = a_of(skew, t);
        t -= (b_of(skew, t, a) - level) / (2 * a);
    }
    return t;
}

static void add_moments(double weight, double a, double b, double sums[CMX_N_MOMENTS])
{
    sums[CMX_ONE] += weight;
    sums[CMX_A] += weight * a;
    sums[CMX_B] += weight * b;
    sums[CMX_AA] += weight * a * a;
    sums[CMX_AB] += weight * a * b;
    sums[CMX_BB] += weight * b * b;
}

/* Adds the integrals of exp(-(B - least_b)/2) from t = `from` to `to`. */
static void integrate(const cmx_component *c, double from, double to, double least_b,
                      double sums[CMX_N_MOMENTS])
{
    double t[NODES], a[NODES], b[NODES], height[NODES], length = to - from;

    for (int i = 0; i < NODES / 2; i++) {
        t[i] = from + length * node_at[i];
        t[i + NODES / 2] = to - length * node_at[i];
    }
    /* exp is vectorised but expm1 is not; only a very narrow gamma needs the extra digits. */
    bool quick = c->skew > 1e-3;
    for (int i = 0; i < NODES; i++)
        a[i] = quick ? c->skew * t[i] : a_of(c->skew, t[i]);
    if (quick)
        cmx_exp_each(a, NODES);
    for (int i = 0; i < NODES; i++) {
        if (quick)
            a[i] = (a[i] - 1) / c->skew;
        b[i] = b_of(c->skew, t[i], a[i]);
        height[i] = (least_b - b[i]) / 2;
    }
    cmx_exp_each(height, NODES);
    for (int i = 0; i < NODES; i++)
        add_moments(length * node_weight[i % (NODES / 2)] * height[i], a[i], b[i] - c->mean_b,
                    sums);
}

double cmx_class_measure(double lower, double upper)
{
    return upper > lower && isfinite(upper - lower) ? upper - lower : 1;
}

double cmx_class_log_density(const cmx_component *component, double lower, double upper,
                             double moments[CMX_N_MOMENTS])
{
    const cmx_component *c = component;
    double from = t_of(c, lower), to = lower == upper ? from : t_of(c, upper);
    double peak = cmx_clamp(0, from, to), a = a_of(c->skew, peak), b = b_of(c->skew, peak, a);
    double sums[CMX_N_MOMENTS] = {0}, result = c->log_constant - b / 2;

    if (!isfinite(b)) {
        sums[CMX_ONE] = 1;
        result = -INFINITY;
    } else if ((to - from) * (1 + fabs(a)) < 1e-7 || b > 1e12) {
        add_moments(1, a, b - c->mean_b, sums);
        if (c->family->positive)
            result -= log(peak == from ? lower : upper);
    } else {
        if (from < peak) {
            double start = cmx_max(from, t_at_level(c->skew, b + negligible_rise, -1));
            /* A very skewed gamma has a long lower tail, which one rule cannot span. */
            double joint = c->skew > 0.5 ? peak + (start - peak) / 6 : peak;

            integrate(c, start, joint, b, sums);
            if (joint < peak)
                integrate(c, joint, peak, b, sums);
        }
        if (peak < to)
            integrate(c, peak, cmx_min(to, t_at_level(c->skew, b + negligible_rise, 1)), b, sums);
        result += log(sums[CMX_ONE] * (c->skew > 0 ? c->skew : c->scale) /
                      cmx_class_measure(lower, upper));
    }
    for (int i = 0; moments && i < CMX_N_MOMENTS; i++)
        moments[i] = sums[i] / sums[CMX_ONE];
    return result;
}
