/* Rule: counts rougher than chance (raised to the catch, or from clustered hauls) overstate n. */
#ifndef CMX_RULES_DISPERSION_H
#define CMX_RULES_DISPERSION_H

#include "model/goodness.h"

/* Whether a mean square on `df` degrees of freedom, which chance makes 1, is clearly and usefully
 * above that. */
bool cmx_exceeds_chance(double mean_square, double df);

/* Whether a fit's residuals are clearly rougher than chance. */
bool cmx_is_overdispersed(const cmx_goodness *goodness);

/* Whether most animals are in cohorts that could be real, but are too narrow for classes of `step`
 * to show their shape. A small misfit there is as rough as any scatter. */
bool cmx_hides_scatter(const cmx_mixture *mixture, double step);

/* The estimate ĉ: how many times the variance of the counts exceeds chance. */
double cmx_dispersion(const cmx_goodness *goodness);

/* The smallest count, if both tails thin out to that and not to single animals, as they do when
 * each measured animal stands for several; otherwise 1. Each count stands for `scale` animals. */
double cmx_raising_factor(const cmx_sample *sample, double scale);

/* Whether the counts lie too close to a well-tested fit to have been raised by this factor. */
bool cmx_rules_out_raising(const cmx_goodness *goodness, double factor);

#endif
