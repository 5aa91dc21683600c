#include "rules/dispersion.h"

#include "base/vector.h"

#include <math.h>

/* Chance passes this 1 time in 500. */
static const double least_z = 2.88;
/* Below this the criteria would hardly change. */
static const double least_dispersion = 1.3;
/* Scatter makes this share near 1. Where it is low, the model is wrong and not the counts. */
static const double least_rough_share = 0.5;

/* A cohort with the usual CV of 5% has an SD of one class this many classes from zero. */
static const double unresolved_steps = 20;

/* A wrong model can make the residuals rough, and narrow cohorts the counts; only scatter does
 * both. The counts' estimate is the noisier one, and has some slack. */
double cmx_dispersion(const cmx_goodness *goodness)
{
    if (goodness->roughness_df < 3)
        return 1;
    return cmx_max(
        cmx_min(goodness->roughness / goodness->roughness_df, 1 + 2 * (goodness->jaggedness - 1)),
        1);
}

/* The cube root of a mean square is near normal (Wilson and Hilferty 1931). */
bool cmx_exceeds_chance(double mean_square, double df)
{
    double variance = 2 / (9 * df);

    return mean_square > least_dispersion &&
           cbrt(mean_square) > 1 - variance + least_z * sqrt(variance);
}

bool cmx_is_overdispersed(const cmx_goodness *goodness)
{
    /* Neighbouring steps are correlated, which costs a third of the degrees of freedom. */
    return goodness->roughness > least_rough_share * goodness->pearson &&
           cmx_exceeds_chance(cmx_dispersion(goodness), 2 * goodness->roughness_df / 3);
}

bool cmx_hides_scatter(const cmx_mixture *mixture, double step)
{
    double share = 0;

    for (const cmx_cohort *c = mixture->cohorts; c < mixture->cohorts + mixture->k; c++)
        if (c->sd < step && c->mean < unresolved_steps * step)
            share += c->weight;
    return share > 0.5;
}

double cmx_raising_factor(const cmx_sample *sample, double scale)
{
    const cmx_class *first = sample->classes, *last = first + sample->n_classes - 1;
    double least = INFINITY;

    for (const cmx_class *c = first; c <= last; c++)
        if (c->count > 0)
            least = cmx_min(least, c->count);
    /* A sample that was cut off, and not raised, ends on a high count. */
    bool thins_out =
        cmx_max(first->count, last->count) <= 8 * least && isfinite(last->upper - first->lower);
    return thins_out && scale * least >= 4 ? scale * least : 1;
}

bool cmx_rules_out_raising(const cmx_goodness *goodness, double factor)
{
    return goodness->pooled_df >= 5 && goodness->pooled_g2 < factor / 3 * goodness->pooled_df;
}
