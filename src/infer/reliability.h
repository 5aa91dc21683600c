/* The chance that a fitted cohort is one real group: that some true age, sex, species or instar has
 * its mean within half an SD of the cohort's, and its share within a factor of 1.5. It is a
 * logistic regression on what the fit shows, which scripts/reliability.py fits to animals of known
 * group. */
#ifndef CMX_INFER_RELIABILITY_H
#define CMX_INFER_RELIABILITY_H

#include "infer/targets.h"

enum {
    CMX_TERM_CONSTANT,
    CMX_TERM_ALONE,
    CMX_TERM_SEPARATION,
    CMX_TERM_MISASSIGNED,
    CMX_TERM_VAGUE_MEAN,
    CMX_TERM_SHARE,
    CMX_TERM_OUTNUMBERS,
    CMX_TERM_LAST_AND_NEAR,
    CMX_TERM_LAST_AND_BROAD,
    CMX_TERM_POOR_FIT,
    CMX_N_TERMS
};

typedef struct {
    double chance;
    bool lumped; /* a broad last cohort, which is probably several ages */
    double terms[CMX_N_TERMS];
} cmx_reliability;

/* What is known of a fit. */
typedef struct {
    const cmx_mixture *mixture;
    const cmx_targets *targets;
    const cmx_estimate *estimates;
    const double *misassigned;
    double p; /* of the test of fit; or NaN */
} cmx_evidence;

cmx_reliability cmx_reliability_of(const cmx_evidence *evidence, int j);

/* The tolerances of that definition: in SDs, and as a ratio. */
#define CMX_REAL_MEAN_WITHIN 0.5
#define CMX_REAL_SHARE_WITHIN 1.5

#endif
