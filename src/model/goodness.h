/* How well a mixture accounts for the counts. */
#ifndef CMX_MODEL_GOODNESS_H
#define CMX_MODEL_GOODNESS_H

#include "base/pool.h"
#include "model/mixture.h"
#include "model/sample.h"

/* Degrees of freedom below 1 mean that the test cannot be had. */
typedef struct {
    double g2; /* over the classes as given; over the pooled cells for exact sizes */
    double df;
    double pooled_g2, pooled_df;
    double overshoot; /* the pooled G² of a true model, over its degrees of freedom */
    /* Half the squared steps between neighbouring Pearson residuals, and its expectation. A wrong
     * model leaves smooth residuals, so this measures the counts' own scatter (von Neumann 1941).
     */
    double roughness, roughness_df;
    /* The mean squared second difference of the counts, over its expectation. It needs no model,
     * but sharp peaks raise it too. */
    double jaggedness;

    double pearson; /* the sum of the squared residuals */
} cmx_goodness;

/* Counts are multiplied by `scale` first. False when memory runs out. */
bool cmx_goodness_of(const cmx_sample *sample, double scale, const cmx_mixture *mixture,
                     int parameters, cmx_goodness *goodness);

/* The chi-squared p-value of the pooled G², for counts `dispersion` times as variable as chance. */
double cmx_goodness_p(const cmx_goodness *goodness, double dispersion);

/* The number of classes from the first to the last, empty ones included. */
double cmx_classes_spanned(const cmx_sample *sample);

#endif
