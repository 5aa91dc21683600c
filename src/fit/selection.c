#include "fit/selection.h"

#include "base/vector.h"

#include <math.h>

const char *const cmx_criterion_names[CMX_N_CRITERIA] = {"bic", "aic", "icl"};
const char *const cmx_criterion_titles[CMX_N_CRITERIA] = {"BIC", "AIC", "ICL"};

/* Criteria closer than this are tied, and the earlier, simpler model keeps its place. */
static const double tie = 1e-3;
static const double close = 10, within_reach = 20;

static double value_of(const cmx_selection *selection, const cmx_candidate *c)
{
    return c->criteria[selection->criterion];
}

static cmx_flaw flaw_beside_simpler(const cmx_selection *selection, const cmx_candidate *c)
{
    double ratio = selection->n_effective / selection->n_fitted;
    if (c->k > 1 && cmx_has_too_few(c->least_share * selection->n_effective))
        return CMX_TOO_FEW;
    if (c->shape != CMX_SOUND || c->spread == CMX_UNEQUAL)
        return c->shape;

    /* One cohort has no tie to escape, so two cohorts are left to the criterion. */
    for (const cmx_candidate *simpler = selection->candidates; simpler->k < c->k; simpler++)
        if (simpler->spread == CMX_UNEQUAL && simpler->k > 1 && simpler->flaw == CMX_SOUND &&
            cmx_is_split(c->least_separation, ratio * (c->loglik - simpler->loglik)))
            return CMX_SPLIT;
    return CMX_SOUND;
}

static bool has_narrow_rival(const cmx_selection *selection, const cmx_candidate *c)
{
    for (const cmx_candidate *rival = selection->candidates;
         rival < selection->candidates + selection->n; rival++)
        if (rival->flaw == CMX_SOUND && rival->k > c->k &&
            cmx_is_too_broad(c->greatest_cv, rival->greatest_cv,
                             value_of(selection, rival) - value_of(selection, c)))
            return true;
    return false;
}

/* selection->n if there is none. */
static size_t lowest_of(const cmx_selection *selection, bool only_sound)
{
    const cmx_candidate *candidates = selection->candidates;
    size_t lowest = selection->n;

    for (size_t i = 0; i < selection->n; i++)
        if ((only_sound ? candidates[i].flaw == CMX_SOUND
                        : candidates[i].flaw != CMX_UNKNOWN || i == 0) &&
            (lowest == selection->n ||
             value_of(selection, &candidates[i]) < value_of(selection, &candidates[lowest]) - tie))
            lowest = i;
    return lowest;
}

void cmx_rank(cmx_selection *selection, const cmx_plan *plan)
{
    double ratio = selection->n_effective / selection->n_fitted;

    selection->criterion = plan->criterion;
    for (cmx_candidate *c = selection->candidates; c < selection->candidates + selection->n; c++) {
        double deviance = -2 * ratio * c->loglik;

        c->criteria[CMX_BIC] = deviance + c->df * log(selection->n_effective);
        c->criteria[CMX_AIC] = deviance + 2 * c->df;
        c->criteria[CMX_ICL] = c->criteria[CMX_BIC] - 2 * ratio * c->log_certainty;
        c->flaw = c->contradicted && plan->k_most == 0 && c->k > plan->k_least
                      ? CMX_UNKNOWN
                      : flaw_beside_simpler(selection, c);
    }

    /* Only a fit that would win is called too broad, so there is always a rival to take its place.
     */
    size_t sound = lowest_of(selection, true);
    for (; sound < selection->n && has_narrow_rival(selection, &selection->candidates[sound]);
         sound = lowest_of(selection, true))
        selection->candidates[sound].flaw = CMX_TOO_BROAD;
    selection->lowest = lowest_of(selection, false);
    selection->best = plan->any_shape || sound == selection->n ? selection->lowest : sound;
}

double cmx_distance(const cmx_selection *selection, const cmx_candidate *candidate)
{
    return value_of(selection, candidate) -
           value_of(selection, &selection->candidates[selection->best]);
}

double cmx_loglik_to_contend(const cmx_selection *selection, int df)
{
    if (selection->n == 0)
        return -INFINITY;

    double charge = selection->criterion == CMX_AIC ? 2 : log(selection->n_effective);
    return (df * charge - value_of(selection, &selection->candidates[selection->best]) - close) / 2;
}

bool cmx_worth_trying(const cmx_selection *selection, const cmx_plan *plan, int k)
{
    if (plan->k_most > 0 || k <= plan->k_least)
        return k <= (plan->k_most > 0 ? plan->k_most : plan->k_least);
    if (selection->n == 0 ||
        k > cmx_max_int(CMX_MOST_UNASKED, cmx_min_int(plan->k_least + 2, CMX_MAX_COHORTS)) ||
        selection->candidates[selection->n - 1].k < k - 1)
        return false;

    /* One step may fail to help where two do, as when three cohorts look like one; and while the
     * last step is still near the best, more may catch up. */
    for (const cmx_candidate *c = selection->candidates; c < selection->candidates + selection->n;
         c++)
        if (c->k == k - 1 && c->flaw == CMX_SOUND && cmx_distance(selection, c) < within_reach)
            return true;
    return k <= selection->candidates[selection->best].k + 2 ||
           k <= selection->candidates[selection->lowest].k + 1;
}
