#include "infer/rivals.h"

#include "infer/standard_errors.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

int cmx_counterpart(const cmx_cohort *cohort, const cmx_mixture *other)
{
    double overlap[CMX_MAX_COHORTS];

    for (int j = 0; j < other->k; j++) {
        const cmx_cohort *c = &other->cohorts[j];
        double variance = cmx_square(c->sd) + cmx_square(cohort->sd);

        if (cohort->label && c->label == cohort->label)
            return j;
        overlap[j] =
            log(c->weight / sqrt(variance)) - cmx_square(c->mean - cohort->mean) / (2 * variance);
    }
    return cmx_largest(overlap, other->k);
}

/* A rival's deviance above the choice's. One with more cohorts also pays the criterion's price for
 * them. One that only frees the SDs pays nothing, since a wrong tie is the usual reason that an
 * interval misses. */
static double handicap_of(const cmx_selection *selection, const cmx_candidate *rival)
{
    const cmx_candidate *chosen = cmx_best(selection);
    double ratio = selection->n_effective / selection->n_fitted;

    if (rival->flaw == CMX_TOO_FEW || rival->flaw == CMX_COLLAPSED || rival->flaw == CMX_UNSEEN ||
        rival->flaw == CMX_UNKNOWN)
        return INFINITY;
    if (rival->k > chosen->k)
        return cmx_max(cmx_distance(selection, rival), 0);
    return cmx_max(2 * ratio * (chosen->loglik - rival->loglik), 0);
}

/* What one rival allows. */
typedef struct {
    const cmx_rivalry *rivalry;
    const cmx_targets *targets; /* the rival's own */
    const cmx_model *model;
    const cmx_estimate *found;
    double level;
} allowance;

/* Widens target t of the choice by the rival's target `own`. */
static void widen(const allowance *by, int own, int t, cmx_estimate *estimates)
{
    cmx_estimate rival = by->found[own];

    if (by->rivalry->inflation)
        rival = cmx_wald_estimate(rival.value, rival.se * by->rivalry->inflation[t],
                                  cmx_target_scale(by->targets, by->model, own), by->level);
    estimates[t].lower = fmin(estimates[t].lower, rival.lower);
    estimates[t].upper = fmax(estimates[t].upper, rival.upper);
}

static void widen_by(const cmx_rivalry *r, size_t index, double level, const cmx_targets *targets,
                     cmx_estimate *estimates)
{
    const cmx_selection *selection = &r->search->selection;
    const cmx_mixture *chosen = &r->search->fits[selection->best].mixture;
    cmx_model model = cmx_candidate_model(r->problem, r->plan, &selection->candidates[index]);
    cmx_fit fit = r->search->fits[index];
    cmx_targets own = *targets;
    cmx_estimate found[CMX_MAX_TARGETS];
    int place[CMX_MAX_COHORTS] = {0};

    cmx_finish(&r->problem->fine, &model, &fit, 1e-4);
    model.labels_may_cross = !model.ages;
    for (int j = 0; j < chosen->k; j++)
        place[j] = model.k == chosen->k && !chosen->cohorts[j].label
                       ? j
                       : cmx_counterpart(&chosen->cohorts[j], &fit.mixture);
    cmx_targets_move(&own, &model, place);
    cmx_wald_estimates(&r->problem->fine, &model, &fit.mixture, &own,
                       r->inflation ? 1 : r->dispersion, level, found);
    const allowance by = {r, &own, &model, found, level};

    for (cmx_quantity q = 0; q < CMX_N_QUANTITIES; q++)
        for (int j = 0; j < chosen->k; j++)
            widen(&by, cmx_target_of(&own, q, place[j]), cmx_target_of(targets, q, j), estimates);
    for (int i = 0; i < targets->n_cutoffs; i++)
        widen(&by, cmx_target_of_cutoff(&own, i), cmx_target_of_cutoff(targets, i), estimates);
    for (int i = 0; targets->n_growth == own.n_growth && i < own.n_growth; i++)
        widen(&by, cmx_target_of_growth(&own) + i, cmx_target_of_growth(targets) + i, estimates);
}

static void widen_by_all(const cmx_rivalry *r, double level, const cmx_targets *targets,
                         cmx_estimate *estimates)
{
    const cmx_selection *selection = &r->search->selection;
    double room = cmx_square(gsl_cdf_ugaussian_Pinv((1 + level) / 2));

    for (size_t i = 0; i < selection->n; i++) {
        double left = room - handicap_of(selection, &selection->candidates[i]);

        if (i != selection->best && left > 0)
            widen_by(r, i, 2 * gsl_cdf_ugaussian_P(sqrt(left)) - 1, targets, estimates);
    }
}

void cmx_allow_for_rivals(const cmx_rivalry *r, const cmx_targets *targets, cmx_estimate *estimates)
{
    /* Errors grow as intervals at this level do, so that the level asked for cannot change them. */
    const double usual_level = 0.95;
    cmx_model model = cmx_candidate_model(r->problem, r->plan, cmx_best(&r->search->selection));
    cmx_estimate widened[CMX_MAX_TARGETS] = {{0}}, usual[CMX_MAX_TARGETS] = {{0}},
                 usual_widened[CMX_MAX_TARGETS] = {{0}};
    bool is_usual = r->level == usual_level;

    for (int t = 0; t < targets->n; t++) {
        widened[t] = estimates[t];
        usual_widened[t] = usual[t] =
            is_usual ? estimates[t]
                     : cmx_wald_estimate(estimates[t].value, estimates[t].se,
                                         cmx_target_scale(targets, &model, t), usual_level);
    }
    widen_by_all(r, r->level, targets, widened);
    if (!is_usual)
        widen_by_all(r, usual_level, targets, usual_widened);

    /* A value that is fixed, or that has no error, stays so. */
    for (int t = 0; t < targets->n; t++)
        if (estimates[t].se > 0 && estimates[t].upper > estimates[t].lower) {
            const cmx_estimate *grown = is_usual ? &widened[t] : &usual_widened[t];

            widened[t].se *= (grown->upper - grown->lower) / (usual[t].upper - usual[t].lower);
            estimates[t] = widened[t];
        }
}
