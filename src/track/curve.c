#include "track/curve.h"

#include "base/vector.h"

#include <math.h>
#include <string.h>

static const double turn = 2 * CMX_PI;

cmx_curve cmx_curve_at(const cmx_curve *curve, const double *theta)
{
    cmx_curve moved = *curve;

    memcpy(moved.theta, theta, sizeof moved.theta);
    return moved;
}

/* Somers's S(t)/K, the seasonal shift in age: C sin 2π(t - phase) / 2π. */
static double season(const double *theta, double time)
{
    if (theta[CMX_SEASON_COS] == 0 && theta[CMX_SEASON_SIN] == 0)
        return 0;
    return (theta[CMX_SEASON_COS] * sin(turn * time) - theta[CMX_SEASON_SIN] * cos(turn * time)) /
           turn;
}

static double growing_time(const double *theta, int year, double date)
{
    double since_new_year = date - year;

    return since_new_year - theta[CMX_BIRTH] + season(theta, since_new_year) -
           season(theta, theta[CMX_BIRTH]);
}

double cmx_curve_mean(const cmx_curve *curve, int year, double date)
{
    const double *theta = curve->theta;

    return -exp(theta[CMX_LOG_LINF]) *
           expm1(-exp(theta[CMX_LOG_K]) * growing_time(theta, year, date));
}

double cmx_curve_sd(const cmx_curve *curve, double mean)
{
    return cmx_max(exp(curve->theta[CMX_LOG_SPREAD] +
                       curve->theta[CMX_POWER] * log(mean / curve->reference_size)),
                   curve->least_sd);
}

void cmx_curve_derivatives(const cmx_curve *curve, int year, double date, double *of_mean,
                           double *of_log_sd)
{
    const double *theta = curve->theta;
    double mean = cmx_curve_mean(curve, year, date);
    double rate = exp(theta[CMX_LOG_K]) * (exp(theta[CMX_LOG_LINF]) - mean);
    double now = turn * (date - year), birth = turn * theta[CMX_BIRTH];
    bool at_floor = cmx_curve_sd(curve, mean) == curve->least_sd;

    of_mean[CMX_LOG_LINF] = mean;
    of_mean[CMX_LOG_K] = rate * growing_time(theta, year, date);
    of_mean[CMX_BIRTH] =
        -rate * (1 + theta[CMX_SEASON_COS] * cos(birth) + theta[CMX_SEASON_SIN] * sin(birth));
    of_mean[CMX_SEASON_COS] = rate * (sin(now) - sin(birth)) / turn;
    of_mean[CMX_SEASON_SIN] = rate * (cos(birth) - cos(now)) / turn;
    of_mean[CMX_LOG_SPREAD] = of_mean[CMX_POWER] = 0;
    for (int p = 0; p < CMX_CURVE_PARAMETERS; p++)
        of_log_sd[p] = at_floor ? 0 : theta[CMX_POWER] * of_mean[p] / mean;
    of_log_sd[CMX_LOG_SPREAD] = !at_floor;
    of_log_sd[CMX_POWER] = at_floor ? 0 : log(mean / curve->reference_size);
}

double cmx_curve_reaches(const cmx_curve *curve, double size)
{
    double before = curve->theta[CMX_BIRTH], after = before + 100;
    if (cmx_curve_mean(curve, 0, after) <= size)
        return NAN;

    for (int step = 0; step < 60; step++) {
        double middle = (before + after) / 2;

        *(cmx_curve_mean(curve, 0, middle) < size ? &before : &after) = middle;
    }
    return after;
}
