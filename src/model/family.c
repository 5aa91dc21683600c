#include "model/family.h"

#include "base/vector.h"

#include <gsl/gsl_sf_gamma.h>
#include <gsl/gsl_sf_psi.h>
#include <math.h>
#include <string.h>

static const double log_root_two_pi = 0.91893853320467274;

static bool standardise(cmx_component *c, double centre, double scale)
{
    c->centre = centre;
    c->scale = scale;
    c->log_constant = -log(scale) - log_root_two_pi;
    c->mean_b = 1;
    c->variance_b = 2;
    return true;
}

static double refitted_scale(const cmx_component *c, double a, double b)
{
    return c->scale * sqrt(cmx_max(b - a * a, 1e-6));
}

static bool normal_prepare(cmx_component *c)
{
    return standardise(c, c->mean, c->sd);
}

static void normal_slopes(const cmx_component *c, cmx_family_jacobian *slopes)
{
    *slopes = (cmx_family_jacobian){.first = {{1 / c->scale, 0}, {0, 1}}};
}

static void normal_refit(const cmx_component *c, double a, double b, double *mean, double *sd)
{
    *mean = c->centre + c->scale * a;
    *sd = refitted_scale(c, a, b);
}

static bool lognormal_prepare(cmx_component *c)
{
    double variance = log1p(cmx_square(c->sd / c->mean));

    return variance > 0 && standardise(c, log(c->mean) - variance / 2, sqrt(variance));
}

static void lognormal_slopes(const cmx_component *c, cmx_family_jacobian *slopes)
{
    /* The variance of log x depends on log cv alone; so do the centre's offset and the spread. */
    double cv2 = cmx_square(c->sd / c->mean), q = cv2 / (1 + cv2), variance = c->scale * c->scale;
    double by_cv[2] = {-q / c->scale, q / variance};
    double by_cv_twice[2] = {-2 * q * (1 - q) / c->scale,
                             2 * q * (1 - q) / variance - 2 * cmx_square(q / variance)};
    double by_log_mean[2] = {1 / c->scale - by_cv[0], -by_cv[1]};

    for (int i = 0; i < 2; i++) {
        slopes->first[i][0] = by_log_mean[i] / c->mean;
        slopes->first[i][1] = by_cv[i];
        slopes->second[i][0] = (by_cv_twice[i] - by_log_mean[i]) / cmx_square(c->mean);
        slopes->second[i][1] = -by_cv_twice[i] / c->mean;
        slopes->second[i][2] = by_cv_twice[i];
    }
}

static void lognormal_refit(const cmx_component *c, double a, double b, double *mean, double *sd)
{
    double variance = cmx_square(refitted_scale(c, a, b));

    *mean = exp(c->centre + c->scale * a + variance / 2);
    *sd = *mean * sqrt(expm1(variance));
}

static bool gamma_prepare(cmx_component *c)
{
    double cv = c->sd / c->mean, v = cv * cv, stirling_error;
    if (v < 1e-14 || v > 1e3)
        return false;

    if (v < 1.0 / 12) {
        /* Asymptotic series in 1/shape (Abramowitz and Stegun 6.1.41, 6.3.18 and 6.4.12). They
         * are quick, and free of the cancellation that the direct forms have at large shapes. */
        double v2 = v * v;
        stirling_error = v * (1.0 / 12 - v2 * (1.0 / 360 - v2 * (1.0 / 1260 - v2 / 1680)));
        c->mean_b = 1 + v * (1.0 / 6 - v2 * (1.0 / 60 - v2 * (1.0 / 126 - v2 / 120)));
        c->variance_b = 2 + v * (2.0 / 3 - v2 * (2.0 / 15 - v2 * (2.0 / 21 - v2 * 2 / 15)));
    } else {
        double shape = 1 / v;
        stirling_error = log(gsl_sf_gammastar(shape));
        c->mean_b = 2 * shape * (log(shape) - gsl_sf_psi(shape));
        c->variance_b = 4 * shape * shape * (gsl_sf_psi_1(shape) - v);
    }
    c->centre = c->mean;
    c->scale = c->sd;
    c->skew = cv;
    c->log_mean = log(c->mean);
    c->log_constant = -log(cv) - log_root_two_pi - stirling_error;
    return true;
}

static void gamma_slopes(const cmx_component *c, cmx_family_jacobian *slopes)
{
    *slopes = (cmx_family_jacobian){.first = {{1 / c->scale, 0}, {-1 / c->mean, 1}},
                                    .second = {{0}, {1 / cmx_square(c->mean), 0, 0}}};
}

static void gamma_refit(const cmx_component *c, double a, double b, double *mean, double *sd)
{
    /* With s = log(mean x) - mean(log x), Minka's (2002) closed form is within 1.5% of the best
     * shape, and exact for large ones. */
    double move = cmx_max(c->skew * a, -0.99), v = c->skew * c->skew;
    double s = cmx_max(b * v / 2 - (move - log1p(move)), 1e-6 * v);
    double shape = (3 - s + sqrt(cmx_square(s - 3) + 24 * s)) / (12 * s);

    *mean = c->mean * (1 + move);
    *sd = *mean / sqrt(shape);
}

const cmx_family cmx_normal = {"normal", false, false, normal_prepare, normal_slopes, normal_refit};
const cmx_family cmx_gamma = {"gamma", true, false, gamma_prepare, gamma_slopes, gamma_refit};
const cmx_family cmx_lognormal = {"lognormal",      true,           true, lognormal_prepare,
                                  lognormal_slopes, lognormal_refit};
const cmx_family *const cmx_families[CMX_N_FAMILIES] = {&cmx_normal, &cmx_gamma, &cmx_lognormal};

const cmx_family *cmx_family_named(const char *name)
{
    for (int i = 0; i < CMX_N_FAMILIES; i++)
        if (strcmp(name, cmx_families[i]->name) == 0)
            return cmx_families[i];
    return NULL;
}

bool cmx_component_init(cmx_component *component, const cmx_family *family, double mean, double sd)
{
    *component = (cmx_component){.family = family, .mean = mean, .sd = sd};
    return isfinite(mean) && isfinite(sd) && sd > 0 && (mean > 0 || !family->positive) &&
           family->prepare(component);
}
