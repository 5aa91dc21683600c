/* The von Bertalanffy curve of every year class, in Somers's (1988) seasonal form. */
#ifndef CMX_TRACK_CURVE_H
#define CMX_TRACK_CURVE_H

#include "model/model.h"

/* The seasonal amplitude C and phase are held as C cos and C sin, which are smooth at C = 0. */
enum {
    CMX_LOG_LINF,
    CMX_LOG_K,
    CMX_BIRTH, /* year class y has no size at the time y + this */
    CMX_SEASON_COS,
    CMX_SEASON_SIN,
    CMX_LOG_SPREAD, /* the log SD of a cohort of the reference size */
    CMX_POWER,      /* of the mean, to which the SD is proportional */
    CMX_CURVE_PARAMETERS
};

typedef struct {
    double theta[CMX_CURVE_PARAMETERS];
    double reference_size, least_sd;
} cmx_curve;

/* The same curve with other parameters. */
cmx_curve cmx_curve_at(const cmx_curve *curve, const double *theta);

/* Zero or less before the year class is born. */
double cmx_curve_mean(const cmx_curve *curve, int year, double date);
double cmx_curve_sd(const cmx_curve *curve, double mean);

/* The derivatives of that mean, and of the log of its SD, in each parameter. */
void cmx_curve_derivatives(const cmx_curve *curve, int year, double date, double *of_mean,
                           double *of_log_sd);

/* The time at which the year class of year 0 reaches `size`; NaN if it never does. */
double cmx_curve_reaches(const cmx_curve *curve, double size);

#endif
