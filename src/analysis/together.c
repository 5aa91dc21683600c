#include "analysis/together.h"

#include <math.h>

#include "analysis/advice.h"
#include "analysis/composition.h"
#include "analysis/pooling.h"
#include "analysis/stages.h"
#include "base/vector.h"
#include "fit/together.h"
#include "infer/part_errors.h"
#include "infer/standard_errors.h"
#include "model/joint.h"
#include "rules/design_effect.h"
#include "traits/together.h"

/* What a sample adds to the errors of the overall shares. */
typedef struct {
    double own[CMX_MAX_COHORTS], shared[CMX_MAX_COHORTS];
} share_variances;

typedef struct {
    const cmx_study *study;
    cmx_common_fit common;
    share_variances *variances; /* for each part */
} sharing;

/* Hauls differ within samples. Those that have more of them say more. */
static void allow_for_hauls(const cmx_study *study, cmx_analysis *all)
{
    double sum = 0, weight = 0;

    if (study->dataset->records.roles.cluster == CMX_NO_COLUMN)
        return;
    for (const cmx_entry *e = study->dataset->entries; e < study->dataset->entries + study->n;
         e++) {
        cmx_design design = e->clusters.n ? cmx_design_of(&e->clusters, &e->sizes,
                                                          cmx_animals_per_count(e), &all->log.pool)
                                          : (cmx_design){0};

        sum += design.clusters > 1 ? (double)(design.clusters - 1) * design.effect : 0;
        weight += design.clusters > 1 ? (double)(design.clusters - 1) : 0;
    }
    all->prepared.design_effect = weight > 0 ? sum / weight : 0;
    if (weight == 0)
        cmx_warn(&all->log, "one_cluster",
                 "Each sample is one cluster, so the variation between clusters is not known.");
}

/* The choice, as the only candidate of a sample of `animals`. */
static void inherit(const cmx_analysis *all, double animals, cmx_analysis *a)
{
    a->plan = all->plan;
    a->prepared = all->prepared;
    a->prepared.parts = (cmx_partition){0};
    a->prepared.scale = cmx_animals_per_count(a->task.entry);
    a->prepared.strays = NULL;
    a->prepared.n_strays = 0;
    a->prepared.left_out = a->prepared.habits.guessed = 0;
    a->choice = all->choice;
    a->choice.selection =
        (cmx_selection){&all->choice.selection.candidates[all->choice.selection.best],
                        1,
                        animals / a->prepared.scale,
                        animals / all->choice.dispersion,
                        all->choice.selection.criterion,
                        0,
                        0};
    a->log.outcome = CMX_FITTED;
    a->log.status = CMX_OK;
}

/* Accounts for the sizes that the pool has left out. */
static void count_left_out(const cmx_sample *pooled, cmx_analysis *a)
{
    const cmx_sample *read = &a->task.entry->sizes;
    cmx_interval reach = cmx_gear_reach(&pooled->gear);
    double missed = cmx_sample_total(read) - a->choice.selection.n_fitted;

    for (const cmx_class *c = read->classes; c < read->classes + read->n_classes; c++) {
        if (c->count == 0 || cmx_class_holding(pooled, c->value) < pooled->n_classes)
            continue;
        missed -= c->count;
        if (c->value < reach.lower || c->value > reach.upper)
            a->prepared.left_out += c->count;
        else
            cmx_add_stray((cmx_stray){c->line, c->value, c->count}, &a->log.pool, &a->prepared);
    }
    a->prepared.habits.guessed = missed > 1e-6 ? missed : 0;
}

static void estimate_part(const sharing *s, size_t part, cmx_analysis *a)
{
    const cmx_findings *common = &s->study->together->findings;
    const cmx_targets *targets = &a->findings.targets;
    double own[CMX_MAX_TARGETS], shared[CMX_MAX_TARGETS], level = a->task.settings->level;

    cmx_part_variances(&s->common, part, targets, own, shared);
    for (int t = 0; t < targets->n; t++) {
        cmx_estimate *e = &a->findings.estimates[t];
        double se = sqrt(a->choice.dispersion * own[t] + shared[t]);

        if (t < targets->k)
            *e = cmx_share_estimate(e->value, se, a->choice.selection.n_effective, level);
        else if (t < cmx_target_of_cutoff(targets, 0))
            *e = common->estimates[t];
        else if (t < cmx_target_of_growth(targets))
            *e = cmx_wald_estimate(e->value, se, cmx_target_scale(targets, &a->choice.model, t),
                                   level);
        else
            *e = common->estimates[t - targets->n + common->targets.n];
    }
    for (int j = 0; j < targets->k; j++) {
        a->findings.reliability[j] = common->reliability[j];
        s->variances[part].own[j] = a->choice.dispersion * own[j];
        s->variances[part].shared[j] = shared[j];
    }
}

static void share_out(void *context, size_t part)
{
    const sharing *s = context;
    const cmx_analysis *all = s->study->together;
    cmx_analysis *a = &s->study->analyses[all->prepared.parts.cluster[part]];
    cmx_grid grid = cmx_grid_part(&s->common.grid, part);
    cmx_prepared *p = &a->prepared;

    inherit(all, grid.total, a);
    if (!cmx_one_part(&all->prepared.parts, part, 1 / p->scale, &a->log.pool, &p->sample)) {
        cmx_check_memory(&a->log, NULL);
        return;
    }
    count_left_out(&all->prepared.sample, a);
    a->choice.mixture = cmx_part_mixture(&s->common, part);
    cmx_describe_mixture(a->task.settings, &p->sample, &a->choice, &a->findings);
    estimate_part(s, part, a);

    cmx_mixture overall = cmx_overall_mixture(&grid, &a->choice.mixture);

    a->log.pool.failed |=
        !cmx_goodness_of(&p->sample, p->scale, &overall, overall.k - 1, &a->choice.goodness);
    if (cmx_count_composition(a->task.settings, p, &grid, &a->log, &a->choice, &a->findings))
        cmx_advise_on_part(a, &a->log);
    cmx_check_memory(&a->log, NULL);
}

/* The samples' shares, weighed by their sizes. */
static void sum_shares(const sharing *s, cmx_analysis *all)
{
    const cmx_partition *parts = &all->prepared.parts;
    cmx_mixture overall = all->choice.mixture;

    for (int j = 0; j < overall.k; j++) {
        double share = 0, own = 0, shared = 0;

        for (size_t part = 0; part < parts->n_parts; part++) {
            const cmx_analysis *a = &s->study->analyses[parts->cluster[part]];
            double weight =
                a->prepared.scale * a->choice.selection.n_fitted / all->choice.selection.n_fitted;

            share += weight * a->choice.mixture.cohorts[j].weight;
            own += weight * weight * s->variances[part].own[j];
            shared += weight * sqrt(s->variances[part].shared[j]);
        }
        overall.cohorts[j].weight = share;
        all->findings.estimates[j] =
            cmx_share_estimate(share, sqrt(own + shared * shared),
                               all->choice.selection.n_effective, all->task.settings->level);
    }
    cmx_replace_weights(&overall, &all->prepared.sample.gear, &all->choice, &all->findings);
    all->findings.is_recounted = false;
}

static bool fit_jointly(const cmx_study *study, const cmx_clusters *samples, cmx_workspace *w)
{
    cmx_analysis *all = study->together;
    cmx_prepared *p = &all->prepared;

    if (!cmx_prepare(&all->task, CMX_NO_USUAL_SIZES, &all->log, p))
        return false;
    allow_for_hauls(study, all);
    if (!cmx_analyse_candidates(all, w))
        return false;
    cmx_search_polish(&w->problem, &all->plan, &w->search);
    if (!cmx_partition_init(&p->parts, &p->sample, samples, p->label_of, &all->log.pool) ||
        !cmx_part_problem(&w->problem, &p->parts, &w->pool))
        return cmx_check_memory(&all->log, &w->pool);

    const cmx_selection *selection = &w->search.selection;
    cmx_model model = cmx_candidate_model(&w->problem, &all->plan, cmx_best(selection));

    cmx_fit_parts(&w->problem, &model, all->plan.k_least == model.k && all->plan.n_start == 0,
                  &w->search.fits[selection->best]);
    return cmx_analyse_choice(all, w);
}

static bool fit_sizes(cmx_study *study, const cmx_clusters *samples)
{
    cmx_analysis *all = study->together;
    cmx_workspace w = {0};
    cmx_fitted fitted = {&w.problem, &all->choice.model, &all->choice.mixture};
    sharing s = {study, .variances = NULL};
    bool done = fit_jointly(study, samples, &w);

    if (done) {
        s.variances = cmx_pool_alloc(&w.pool, all->prepared.parts.n_parts, sizeof *s.variances);
        /* The sampler's draws are not behind the estimates. */
        cmx_common_fit_init(&s.common, fitted,
                            all->findings.posterior && !all->counts.weighed ? &(cmx_draws){0}
                                                                            : &all->findings.draws,
                            &all->findings.targets, all->findings.estimates, &w.pool);
        w.pool.failed |= !cmx_compare_parts(fitted, all->choice.dispersion, &study->comparison);
        done = cmx_check_memory(&all->log, &w.pool);
    }
    if (done) {
        cmx_parallel_shown(all->prepared.parts.n_parts, share_out, &s, study->settings->progress,
                           "Finding the shares");
        sum_shares(&s, all);
    }
    cmx_pool_free(&w.pool);
    return done;
}

/* `from_groups` is the variance that the groups' own errors add to the overall shares. */
static void share_out_groups(const cmx_analysis *all, const cmx_group_shares *shares,
                             const double *from_groups, cmx_analysis *a)
{
    inherit(all, shares->animals, a);
    a->traits = cmx_pool_copy(&a->log.pool, all->traits, 1, sizeof *a->traits);
    if (!a->traits)
        return;
    a->traits->animals.n = 0;
    a->traits->animals.rows = NULL;
    a->traits->animals.values = NULL;
    a->traits->incomplete = 0;
    for (size_t i = 0; i < a->task.entry->animals.n; i++)
        a->traits->incomplete += cmx_animal_is_complete(&a->task.entry->animals, i)
                                     ? 0
                                     : a->task.entry->animals.rows[i].count;
    a->findings.is_recounted = all->findings.is_recounted;
    for (int j = 0; j < a->traits->groups.k; j++) {
        double share = shares->share[j], overall = all->traits->groups.groups[j].weight;
        double shared = from_groups[j] * fmin(share * (1 - share) / (overall * (1 - overall)), 1);

        a->findings.caught[j] = a->traits->groups.groups[j].weight = share;
        a->findings.fitted_weights[j] = shares->fitted[j];
        a->traits->estimates[j * (1 + 2 * a->traits->groups.d)] = cmx_share_estimate(
            share, sqrt(shares->variance[j] + shared), shares->animals, a->task.settings->level);
    }
}

static void share_out_all_groups(const cmx_study *study, const cmx_cloud *cloud,
                                 const cmx_group_shares *shares)
{
    const cmx_trait_result *all = study->together->traits;
    double from_groups[CMX_MAX_COHORTS];

    cmx_share_variances(cloud, &all->groups, from_groups);
    for (int j = 0; j < all->groups.k; j++)
        from_groups[j] =
            fmax(cmx_square(all->estimates[j * (1 + 2 * all->groups.d)].se) - from_groups[j], 0);
    for (size_t i = 0; i < study->n; i++)
        if (shares[i].animals > 0)
            share_out_groups(study->together, &shares[i], from_groups, &study->analyses[i]);
    for (size_t i = 0; i < all->animals.n; i++) {
        cmx_analysis *a = &study->analyses[all->animals.rows[i].part];

        if (a->traits)
            cmx_animals_add(&a->traits->animals, cmx_traits_of(&all->animals, i),
                            all->animals.rows[i], &a->log.pool);
    }
    for (size_t i = 0; i < study->n; i++)
        cmx_check_memory(&study->analyses[i].log, NULL);
}

static bool fit_traits(cmx_study *study)
{
    cmx_analysis *all = study->together;
    cmx_clouds clouds = {0};
    cmx_group_shares *shares = cmx_pool_alloc(&clouds.pool, study->n, sizeof *shares);
    bool done = cmx_check_memory(&all->log, &clouds.pool) && cmx_analyse_groups(all, &clouds);

    if (done) {
        const cmx_cloud *cloud = cmx_cloud_for(&clouds, &all->traits->groups);

        all->log.pool.failed |=
            !cmx_fit_groups_together(cloud, &all->traits->animals, cmx_chosen(all)->spread,
                                     study->n, &all->traits->groups, shares, &study->comparison);
        done = cmx_check_memory(&all->log, NULL) &&
               cmx_conclude_groups(study->settings, &all->choice, &clouds, &all->log, all->traits,
                                   &all->findings);
        if (done)
            share_out_all_groups(study, cloud, shares);
    }
    cmx_pool_free(&clouds.pool);
    return done;
}

bool cmx_fit_together(cmx_study *study)
{
    cmx_entry *pooled = cmx_pool_alloc(&study->pool, 1, sizeof *pooled);
    cmx_analysis *all = study->together = cmx_pool_alloc(&study->pool, 1, sizeof *all);
    cmx_clusters samples;

    if (!pooled || !all)
        return false;
    all->task = (cmx_task){study->dataset, pooled, study->settings};
    all->log.noun = study->settings->noun;
    for (size_t i = 0; i < study->n; i++)
        cmx_give_up(&study->analyses[i].log, CMX_EMPTY, "there are no sizes to fit.");
    if (cmx_pool_samples(study->dataset, &all->log, pooled, &samples) &&
        (study->dataset->n_traits > 1 ? fit_traits(study) : fit_sizes(study, &samples))) {
        cmx_advise(all, &all->log);
        cmx_check_memory(&all->log, NULL);
    }
    return true;
}
