/* The distributions that one cohort's sizes may follow. Each is a table of functions, in a file of
 * its own under families/, and no other code asks which one it has.
 *
 * A family works on a standard scale t = (u - origin) / unit, where u is the size, or its log if
 * the family is positive. There the density is a constant times exp(-D(t)/2), for a convex
 * deviance D that is 0 at t = 0. It has two parameters of its own, a location and a log spread.
 * The derivatives of the log density in those are the scores, A and B. */
#ifndef CMX_MODEL_FAMILY_H
#define CMX_MODEL_FAMILY_H

#include "model/interval.h"

#include <stdbool.h>

typedef struct cmx_family cmx_family;

/* Where D = B + mean_b and both scores are linear in two statistics of the size, the kernel needs
 * only these numbers. With v the size, or its log if `logged`:
 *     A = (v - centre) / scale
 *     D = A (quadratic A + linear) + logarithmic (log size - origin) */
typedef struct {
    bool logged;
    double centre, scale;
    double quadratic, linear, logarithmic;
    double mean_b;
} cmx_two_statistics;

/* One cohort's distribution, ready to evaluate. */
typedef struct {
    const cmx_family *family;
    double mean, sd;
    double origin, unit; /* of t */
    double log_constant; /* log density = log_constant - D/2, less log size for positive families */
    double variance_b;
    cmx_two_statistics statistics;
} cmx_component;

/* How a family's own two parameters move with the mean and the log SD. */
typedef struct {
    double first[2][2];  /* [location, spread][mean, log SD] */
    double second[2][3]; /* [location, spread][mean twice, both, log SD twice] */
} cmx_family_jacobian;

/* Sums over animals: of 1, and of the two scores. */
typedef struct {
    double count, a, b;
} cmx_score_sums;

/* Rows that a family fills, with a value for each of some points on its scale. */
typedef struct {
    double *deviance, *a, *b;
    double *second[3]; /* only for a family without two statistics: as `curvature` orders them */
} cmx_family_rows;

struct cmx_family {
    const char *name;
    bool positive;       /* has no sizes at or below zero */
    bool gaussian;       /* t is normal, so the family extends to several traits */
    bool two_statistics; /* without them the kernel takes a slower path, through `evaluate` */
    bool by_default;     /* tried when the user names none */

    /* Completes a component from its mean and SD; false if the family has no such member. */
    bool (*prepare)(cmx_component *component);
    void (*evaluate)(const cmx_component *component, const double *t, int n, cmx_family_rows rows);
    /* A t at which D is `level` or a little more, below the mode (`sign` -1) or above it (1). */
    double (*t_at_deviance)(const cmx_component *component, double level, double sign);
    /* Holds all sizes whose D is under `root` squared. It may be generous, but must be quick. */
    cmx_interval (*neighbourhood)(const cmx_component *component, double root);

    void (*jacobian)(const cmx_component *component, cmx_family_jacobian *jacobian);
    /* Sums the log density's second derivatives: in the location twice, in both, and in the
     * spread twice. It leaves out what `evaluate` gives in rows of its own. */
    void (*curvature)(const cmx_component *component, cmx_score_sums sums, double second[3]);
    /* EM's M-step: the likeliest member for these animals. */
    void (*refit)(const cmx_component *component, cmx_score_sums sums, double *mean, double *sd);
    /* The size at which `high`, with its density raised by exp(`lead`), overtakes `low`. It is
     * not finite if that never happens. */
    double (*overtaking_size)(const cmx_component *low, const cmx_component *high, double lead);
};

/* Every family, in the order in which they are listed and tried. */
enum { CMX_N_FAMILIES = 4 };
extern const cmx_family cmx_normal, cmx_gamma, cmx_lognormal, cmx_weibull;
extern const cmx_family *const cmx_families[CMX_N_FAMILIES];

/* NULL if there is no such family. */
const cmx_family *cmx_family_named(const char *name);

/* Its place in cmx_families. */
int cmx_family_number(const cmx_family *family);

bool cmx_component_init(cmx_component *component, const cmx_family *family, double mean, double sd);

/* For a family whose origin is the log of the mean plus a function of the CV, and whose unit
 * depends on the CV alone: the Jacobian, from the two parameters' derivatives in log CV. */
void cmx_jacobian_from_cv(const cmx_component *component, const double by_cv[2],
                          const double by_cv_twice[2], cmx_family_jacobian *jacobian);

#endif
