#include "infer/reliability.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* From scripts/reliability.py; docs/performance.md gives the data. */
static const double weights[CMX_N_TERMS] = {-0.42, -0.18, 1.75,  -1.28, -0.72,
                                            0.48,  -0.60, -0.53, -3.03, -0.39};

/* Most ages have a CV of about this, so a broader last cohort may be several. */
static const double usual_cv = 0.08;

/* A last cohort is called lumped if it is broader than this, and less likely than this to be real.
 */
static const double lumped_cv = 0.1, lumped_chance = 0.4;

/* 1 up to `from`, falling to 0 at `to`. */
static double fading(double x, double from, double to)
{
    return cmx_clamp((to - x) / (to - from), 0, 1);
}

static double least_separation(const cmx_mixture *mixture, int j)
{
    double least = INFINITY;

    for (int pair = cmx_max_int(j - 1, 0); pair <= j && pair + 1 < mixture->k; pair++)
        least = cmx_min(least, cmx_separation(mixture, pair));
    return least;
}

/* Every term is bounded, so that the chance stays sane for samples unlike those it was fitted to.
 */
static void set_terms(const cmx_evidence *e, int j, double *terms)
{
    const cmx_mixture *m = e->mixture;
    const cmx_cohort *own = &m->cohorts[j];
    const cmx_estimate *mean = &e->estimates[cmx_target_of(e->targets, CMX_MEANS, j)];
    double separation = least_separation(m, j), width = 4 * mean->se / own->sd;

    terms[CMX_TERM_CONSTANT] = 1;
    terms[CMX_TERM_ALONE] = m->k == 1;
    terms[CMX_TERM_SEPARATION] = m->k == 1 ? 0 : log(cmx_clamp(separation, 1, 6));
    terms[CMX_TERM_MISASSIGNED] = sqrt(e->misassigned[j]);
    terms[CMX_TERM_VAGUE_MEAN] = isnan(width) ? 0 : log(cmx_clamp(width, 0.3, 4));
    terms[CMX_TERM_SHARE] = log(cmx_max(own->weight, 0.005));
    terms[CMX_TERM_POOR_FIT] = isnan(e->p) ? 1 : cmx_clamp(-log10(e->p), 0, 3);
    if (j > 0)
        terms[CMX_TERM_OUTNUMBERS] = cmx_clamp(log(own->weight / own[-1].weight), 0, 2);
    if (j > 0 && j == m->k - 1) {
        double broadness = log(cmx_clamp(own->sd / fabs(own->mean), usual_cv, 0.5) / usual_cv);

        terms[CMX_TERM_LAST_AND_NEAR] = fading(separation, 2, 5);
        terms[CMX_TERM_LAST_AND_BROAD] = broadness * fading(separation, 3.5, 6.5);
    }
}

static double chance_within(double tolerance, double se)
{
    return se > 0 ? 2 * gsl_cdf_ugaussian_P(tolerance / se) - 1 : 1;
}

/* Known animals prove that the group exists, so only the errors of its values are in doubt. */
static double chance_of_known(const cmx_evidence *e, int j)
{
    const cmx_estimate *weight = &e->estimates[cmx_target_of(e->targets, CMX_WEIGHTS, j)];
    const cmx_estimate *mean = &e->estimates[cmx_target_of(e->targets, CMX_MEANS, j)];

    return chance_within(CMX_REAL_MEAN_WITHIN * e->mixture->cohorts[j].sd, mean->se) *
           chance_within(log(CMX_REAL_SHARE_WITHIN), weight->se / weight->value);
}

cmx_reliability cmx_reliability_of(const cmx_evidence *e, int j)
{
    const cmx_cohort *own = &e->mixture->cohorts[j];
    cmx_reliability found = {0};

    set_terms(e, j, found.terms);
    if (own->label) {
        found.chance = chance_of_known(e, j);
        return found;
    }
    found.chance = 1 / (1 + exp(-cmx_dot(weights, found.terms, CMX_N_TERMS)));
    found.lumped = j > 0 && j == e->mixture->k - 1 && own->sd > lumped_cv * own->mean &&
                   own->mean > 0 && found.chance < lumped_chance;
    return found;
}
