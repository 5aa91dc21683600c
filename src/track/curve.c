#include "track/curve.h"

#include "base/vector.h"

#include <math.h>

static const double turn = 2 * CMX_PI;

/* Somers's S(t)/K, the seasonal shift in age: C sin 2π(t - phase) / 2π. */
static double season(const cmx_curve *c, double time)
{
    if (c->season_cos == 0 && c->season_sin == 0)
        return 0;
    return (c->season_cos * sin(turn * time) - c->season_sin * cos(turn * time)) / turn;
}

cmx_curve cmx_curve_at(const double *theta, cmx_spread spread)
{
    double l50 = exp(theta[CMX_LOG_L50]);
    cmx_curve c = {.linf = exp(theta[CMX_LOG_LINF]),
                   .k = exp(theta[CMX_LOG_K]),
                   .birth = theta[CMX_BIRTH],
                   .season_cos = theta[CMX_SEASON_COS],
                   .season_sin = theta[CMX_SEASON_SIN],
                   .z = exp(theta[CMX_LOG_Z]),
                   .spared = theta[CMX_SPARED],
                   .entry = exp(theta[CMX_LOG_ENTRY]),
                   .exit = exp(theta[CMX_LOG_EXIT]),
                   .old_sd = exp(theta[CMX_LOG_OLD_SD]),
                   .middle_sd = exp(theta[CMX_LOG_MIDDLE_SD]),
                   .young_sd = exp(theta[CMX_LOG_YOUNG_SD]),
                   .spread = spread,
                   .net = {l50, l50 * (1 + exp(theta[CMX_LOG_RAMP]))}};

    c.season_at_birth = season(&c, c.birth);
    c.age_at_l50 = -log1p(-cmx_min(l50 / c.linf, 0.95)) / c.k;
    return c;
}

static double mean_at(const cmx_curve *c, double age, double date)
{
    return c->linf * (1 - exp(-c->k * (age + season(c, date - floor(date)) - c->season_at_birth)));
}

double cmx_curve_mean(const cmx_curve *curve, int year, double date)
{
    return mean_at(curve, date - year - curve->birth, date);
}

/* Animals differ in their own L∞, which tells most when they are old; in K; and in their birthdays,
 * which tell most when they are young. */
static double sd_at(const cmx_curve *c, double mean)
{
    double grown = mean / c->linf, left = 1 - grown;

    if (c->spread != CMX_UNEQUAL)
        return c->linf * c->old_sd * pow(grown, cmx_spread_power(c->spread));
    return c->linf * sqrt(cmx_square(c->old_sd * grown) + cmx_square(c->middle_sd) * grown * left +
                          cmx_square(c->young_sd * left));
}

/* The 16th: exp(-this) is a smooth step down at x = 1. */
static double steep_power(double x)
{
    return cmx_square(cmx_square(cmx_square(x * x)));
}

bool cmx_year_class_at(const cmx_curve *c, int year, double date, bool and_older,
                       cmx_year_class *own)
{
    double age = date - year - c->birth, years_more = and_older ? 1 / expm1(c->z) : 0;

    own->mean = mean_at(c, age + years_more, date);
    if (!(age > c->entry / 1.3 && own->mean > 0))
        return false;

    /* The lesser of its age and that at L50, with the corner rounded. */
    double unfished = (age + c->age_at_l50 -
                       sqrt(cmx_square(age - c->age_at_l50) + 0.1 * cmx_square(c->age_at_l50))) /
                      2;
    own->sd = sd_at(c, own->mean);
    own->log_number = c->z * (c->spared * unfished - age) + (and_older ? log1p(years_more) : 0) -
                      steep_power(c->entry / age) -
                      cmx_min(steep_power((age + years_more) / c->exit), 200);
    return true;
}

double cmx_curve_reaches(const cmx_curve *curve, double size)
{
    double before = curve->birth, after = before + 100;
    if (cmx_curve_mean(curve, 0, after) <= size)
        return NAN;

    for (int step = 0; step < 60; step++) {
        double middle = (before + after) / 2;

        *(cmx_curve_mean(curve, 0, middle) < size ? &before : &after) = middle;
    }
    return after;
}
