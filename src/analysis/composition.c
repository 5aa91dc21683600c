#include "analysis/composition.h"

#include <math.h>

#include "base/vector.h"
#include "model/joint.h"

static void scale_to_one(cmx_mixture *mixture)
{
    double sum = 0;

    for (int j = 0; j < mixture->k; j++)
        sum += mixture->cohorts[j].weight;
    for (int j = 0; j < mixture->k; j++)
        mixture->cohorts[j].weight /= sum;
}

void cmx_replace_weights(const cmx_mixture *weights, const cmx_gear *gear, cmx_choice *choice,
                         cmx_findings *findings)
{
    cmx_density density;

    for (cmx_mixture *draw = findings->draws.mixtures;
         draw && draw < findings->draws.mixtures + findings->draws.n; draw++) {
        for (int j = 0; draw->k == weights->k && j < draw->k; j++)
            draw->cohorts[j].weight *=
                weights->cohorts[j].weight / choice->mixture.cohorts[j].weight;
        scale_to_one(draw);
    }
    cmx_density_init(&density, weights);
    cmx_shares_caught(&density, gear, findings->caught);
    for (int j = 0; j < weights->k; j++) {
        findings->fitted_weights[j] = choice->mixture.cohorts[j].weight;
        if (findings->has_numbers)
            findings->numbers[j] = cmx_scaled_estimate(
                findings->numbers[j],
                findings->caught[j] * choice->selection.n_fitted / findings->numbers[j].value);
    }
    findings->is_recounted = true;
    choice->mixture = *weights;
}

double cmx_variance_of_chosen(double share, double among_others, double others, double animals)
{
    return cmx_max(share * (1 - share) - others * among_others * (1 - among_others), 0) / animals;
}
static void add_chosen(const cmx_settings *settings, const cmx_prepared *p, const cmx_grid *grid,
                       cmx_choice *choice, cmx_findings *findings)
{
    cmx_mixture overall = cmx_overall_mixture(grid, &choice->mixture);
    double n = choice->selection.n_effective, others = 1;

    for (int g = 0; g < p->sample.n_groups; g++)
        others -= cmx_sample_known(&p->sample, g) / choice->selection.n_fitted;
    for (int j = 0; j < overall.k; j++) {
        cmx_estimate *e = &findings->estimates[cmx_target_of(&findings->targets, CMX_WEIGHTS, j)];
        double share = overall.cohorts[j].weight;
        double more = cmx_variance_of_chosen(share, e->value, others, n);

        *e = cmx_share_estimate(share, sqrt(cmx_square(others * e->se) + more), n, settings->level);
    }
    cmx_replace_weights(&overall, &p->sample.gear, choice, findings);
}

static void follow_key(const cmx_settings *settings, const cmx_prepared *p, cmx_choice *choice,
                       cmx_findings *findings)
{
    const cmx_age_key *key = findings->key;
    cmx_mixture keyed = choice->mixture;

    for (int j = 0; j < keyed.k; j++)
        keyed.cohorts[j].weight *= cmx_max(key->share[j], 1e-9) / findings->caught[j];
    scale_to_one(&keyed);
    for (int j = 0; j < keyed.k; j++) {
        cmx_estimate *e = &findings->estimates[cmx_target_of(&findings->targets, CMX_WEIGHTS, j)];
        double share = keyed.cohorts[j].weight,
               se = key->share_se[j] * share / cmx_max(key->share[j], 1e-9);

        *e = cmx_share_estimate(share, fmax(se, e->se), choice->selection.n_effective,
                                settings->level);
    }
    cmx_replace_weights(&keyed, &p->sample.gear, choice, findings);
}

#include "fit/climb.h"
bool cmx_count_composition(const cmx_settings *settings, const cmx_prepared *p,
                           const cmx_grid *grid, cmx_log *log, cmx_choice *choice,
                           cmx_findings *findings)
{
    bool is_fixed = cmx_fixed_count(settings->plan.fixed, CMX_WEIGHTS) > 0;

    if (p->sample.ages) {

        findings->key = cmx_pool_alloc(&log->pool, 1, sizeof *findings->key);
        log->pool.failed |=
            !findings->key ||
            !cmx_make_key(&p->sample, p->scale, &choice->model, &choice->mixture,
                          is_fixed || p->sample.known_by_group || cmx_names_one_model(settings),
                          &log->pool, findings->key);
    }
    if (!cmx_check_memory(log, NULL))
        return false;
    if (p->sample.known_by_group && !is_fixed)
        add_chosen(settings, p, grid, choice, findings);
    else if (findings->key && isfinite(findings->key->worth))
        follow_key(settings, p, choice, findings);
    return true;
}
