/* The distributions that one cohort's sizes may follow.
 *
 * In all three the log density is a constant less B/2, on the scale of x or of log x. A is the
 * standardised size and B its deviance: A² for the normal and lognormal, and 2(A -
 * log(x/mean)/cv)/cv for the gamma. Every derivative of the log density is linear in A and B, so
 * one kernel that integrates A and B over classes serves every family. */
#ifndef CMX_MODEL_FAMILY_H
#define CMX_MODEL_FAMILY_H

#include <stdbool.h>

typedef struct cmx_family cmx_family;

/* One cohort's distribution, ready to evaluate. */
typedef struct {
    const cmx_family *family;
    double mean, sd;
    double centre, scale; /* A is (x - centre) / scale, or the same of log x */
    double skew;          /* the gamma's cv; 0 for the others */
    double log_mean;      /* for the gamma */
    double log_constant;  /* log density = log_constant - B/2, less log x for positive families */
    double mean_b, variance_b;
} cmx_component;

/* How a family's own location (in units of `scale`) and log spread move with the mean and the
 * log SD. The log density's derivatives in those two are A and B - mean_b. */
typedef struct {
    double first[2][2];  /* [location, spread][mean, log SD] */
    double second[2][3]; /* [location, spread][mean twice, both, log SD twice] */
} cmx_family_jacobian;

struct cmx_family {
    const char *name;
    bool positive; /* has no sizes at or below zero */
    bool logged;   /* A is measured on log x */
    /* Completes a component from its mean and SD; false if the family has no such member. */
    bool (*prepare)(cmx_component *component);
    void (*slopes)(const cmx_component *component, cmx_family_jacobian *slopes);
    /* EM's M-step: the likeliest member for animals with these averages of A and B. */
    void (*refit)(const cmx_component *component, double a, double b, double *mean, double *sd);
};

enum { CMX_N_FAMILIES = 3 };

extern const cmx_family cmx_normal, cmx_gamma, cmx_lognormal;
extern const cmx_family *const cmx_families[CMX_N_FAMILIES];

/* NULL if there is no such family. */
const cmx_family *cmx_family_named(const char *name);

bool cmx_component_init(cmx_component *component, const cmx_family *family, double mean, double sd);

#endif
