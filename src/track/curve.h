/* A stock as its parameters describe it: how a year class grows, varies and dies, and how it is
 * caught. */
#ifndef CMX_TRACK_CURVE_H
#define CMX_TRACK_CURVE_H

#include "model/gear.h"
#include "model/model.h"

enum {
    CMX_LOG_LINF,
    CMX_LOG_K,
    CMX_BIRTH,      /* year class y has no size at the time y + this */
    CMX_SEASON_COS, /* the amplitude C and the phase, in a form that is smooth at C = 0 */
    CMX_SEASON_SIN,
    CMX_LOG_Z,
    CMX_SPARED,    /* the part of Z that animals under L50 escape */
    CMX_LOG_ENTRY, /* the ages around which they appear, and are all gone */
    CMX_LOG_EXIT,
    CMX_LOG_OLD_SD, /* each over L∞ */
    CMX_LOG_MIDDLE_SD,
    CMX_LOG_YOUNG_SD,
    CMX_LOG_L50,
    CMX_LOG_RAMP, /* of L95 - L50, over L50 */
    CMX_CURVE_PARAMETERS
};

/* The parameters, in the form that is quick to use. */
typedef struct {
    double linf, k, birth, season_cos, season_sin, season_at_birth;
    double z, spared, age_at_l50, entry, exit;
    double old_sd, middle_sd, young_sd;
    cmx_spread spread; /* unequal uses all three SDs, and the others only the first */
    cmx_net net;
} cmx_curve;

cmx_curve cmx_curve_at(const double *theta, cmx_spread spread);

/* Somers's (1988) seasonal von Bertalanffy curve. Zero or less before the year class is born. */
double cmx_curve_mean(const cmx_curve *curve, int year, double date);

/* The time at which the year class of year 0 reaches `size`; NaN if it never does. */
double cmx_curve_reaches(const cmx_curve *curve, double size);

typedef struct {
    double log_number, mean, sd;
} cmx_year_class;

/* A year class of average strength; if `and_older`, with all those before it. False before it
 * appears. */
bool cmx_year_class_at(const cmx_curve *curve, int year, double date, bool and_older,
                       cmx_year_class *own);

#endif
