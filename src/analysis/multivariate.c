#include "analysis/multivariate.h"

#include "analysis/composition.h"
#include "analysis/known.h"
#include "analysis/known_by.h"
#include "analysis/plan.h"
#include "base/order.h"
#include "base/text.h"
#include "rules/strays.h"
#include "traits/em.h"
#include "traits/errors.h"
#include "traits/resample.h"
#include "traits/search.h"

#include <math.h>

static const char *trait_title(const cmx_dataset *dataset, int t, cmx_pool *pool)
{
    if (*dataset->trait_names[t])
        return dataset->trait_names[t];
    return cmx_pool_format(pool, "column %zu", dataset->records.roles.sizes.at[t] + 1);
}

/* Applies the one-trait rule to trait t of the listed rows, and drops the strays from the list. */
static void drop_strays(const cmx_animals *all, int t, size_t *rows, size_t *n, cmx_pool *scratch,
                        cmx_prepared *p)
{
    cmx_ranked *sorted = cmx_pool_alloc(scratch, 2 * *n, sizeof *sorted);
    cmx_sample sample = {.classes = cmx_pool_alloc(scratch, *n, sizeof(cmx_class)),
                         .n_classes = *n};
    if (!sorted || !sample.classes)
        return;

    for (size_t i = 0; i < *n; i++)
        sorted[i] = (cmx_ranked){cmx_traits_of(all, rows[i])[t], (uint32_t)rows[i]};
    cmx_sort_ranked(sorted, sorted + *n, *n);
    for (size_t i = 0; i < *n; i++)
        sample.classes[i] =
            (cmx_class){sorted[i].value - all->step[t] / 2, sorted[i].value + all->step[t] / 2,
                        sorted[i].value, .count = all->rows[sorted[i].index].count};

    cmx_kept kept = cmx_strays_by_gap(&sample, p->scale);
    *n = 0;
    for (size_t i = 0; i < sample.n_classes; i++) {
        const cmx_animal *row = &all->rows[sorted[i].index];

        if (i >= kept.first && i < kept.end)
            rows[(*n)++] = sorted[i].index;
        else
            cmx_add_stray((cmx_stray){row->line, sorted[i].value, row->count}, scratch, p);
    }
    cmx_pool_release(scratch, sorted);
    cmx_pool_release(scratch, sample.classes);
}

/* Orders the rows by their first trait, then the next, and last by label: a stable sort by each of
 * those in reverse. */
static void sort_rows(const cmx_animals *all, size_t *rows, size_t n, cmx_pool *pool)
{
    cmx_ranked *sorted = cmx_pool_alloc(pool, 2 * n, sizeof *sorted);

    for (int key = all->n_traits; sorted && key >= 0; key--) {
        for (size_t i = 0; i < n; i++) {
            double value =
                key < all->n_traits ? cmx_traits_of(all, rows[i])[key] : all->rows[rows[i]].label;
            sorted[i] = (cmx_ranked){value, (uint32_t)rows[i]};
        }
        cmx_sort_ranked(sorted, sorted + n, n);
        for (size_t i = 0; i < n; i++)
            rows[i] = sorted[i].index;
    }
    cmx_pool_release(pool, sorted);
}

/* Copies the rows in order of size, so that the file's order cannot matter, and numbers the known
 * groups that are among them. */
static void keep_rows(const cmx_task *task, size_t *rows, size_t n, cmx_log *log, cmx_prepared *p,
                      cmx_animals *kept)
{
    cmx_animals all = task->entry->animals;
    int *label_of = p->label_of;

    sort_rows(&all, rows, n, &log->pool);
    *kept = all;
    kept->rows = NULL;
    kept->values = NULL;
    kept->n = 0;
    kept->n_groups = 0;
    for (size_t i = 0; i < n && !log->pool.failed; i++) {
        cmx_animal row = all.rows[rows[i]];

        if (row.label && !label_of[row.label]) {
            label_of[row.label] = ++kept->n_groups;
            p->labels[kept->n_groups] = task->dataset->records.labels.names[row.label - 1];
        }
        row.label = label_of[row.label];
        cmx_animals_add(kept, cmx_traits_of(&all, rows[i]), row, &log->pool);
    }
}

bool cmx_prepare_animals(const cmx_task *task, cmx_log *log, cmx_prepared *p,
                         cmx_trait_result *result)
{
    const cmx_animals *all = &task->entry->animals;
    size_t *rows = cmx_pool_alloc(&log->pool, all->n, sizeof *rows), n = 0;
    double total = 0;
    bool whole = true;

    *p = (cmx_prepared){.scale = 1};
    if (!rows)
        return cmx_check_memory(log, NULL);
    for (size_t i = 0; i < all->n; i++) {
        total += all->rows[i].count;
        whole &= all->rows[i].count == floor(all->rows[i].count);
        if (cmx_animal_is_complete(all, i))
            rows[n++] = i;
        else
            result->incomplete += all->rows[i].count;
    }
    if (n < 3 * (size_t)all->n_traits)
        return cmx_give_up(log, all->n ? CMX_THIN : CMX_EMPTY,
                           "too few %s have all %d traits (%zu); at least %d are needed.",
                           log->noun, all->n_traits, n, 3 * all->n_traits);
    if (!cmx_set_scale(task, total, whole, log, p))
        return false;
    if (result->incomplete > 0)
        cmx_warn(log, "incomplete",
                 "Some traits are missing for %g of the %s. These were not fitted, but are "
                 "assigned from the traits they have.",
                 result->incomplete, log->noun);

    for (int t = 0; t < all->n_traits && !task->settings->keep_strays && !p->n_unknown; t++)
        drop_strays(all, t, rows, &n, &log->pool, p);
    keep_rows(task, rows, n, log, p, &result->animals);

    double others = 0;

    for (size_t i = 0; i < result->animals.n; i++)
        others += result->animals.rows[i].label ? 0 : p->scale * result->animals.rows[i].count;
    result->animals.known_by_group =
        cmx_starts_by_group(task->settings, p, result->animals.n_groups, others, log);
    cmx_pool_release(&log->pool, rows);
    return cmx_check_memory(log, NULL);
}

bool cmx_plan_groups(const cmx_task *task, const cmx_animals *animals, cmx_log *log, cmx_plan *plan)
{
    const cmx_plan *asked = &task->settings->plan;
    size_t cells = animals->n * (size_t)animals->n_traits, i = 0;

    while (i < cells && animals->values[i] > 0)
        i++;
    for (int f = 0; i < cells && f < asked->n_families; f++)
        if (asked->families[f]->positive)
            return cmx_give_up(
                log, CMX_REFUSED,
                "line %u has the value %g, which has no log. Correct it, or use --family normal.",
                animals->rows[i / (size_t)animals->n_traits].line, animals->values[i]);
    return cmx_complete_plan(task, i == cells,
                             (cmx_known_groups){animals->n_groups, animals->known_by_group, false},
                             log, plan);
}

static const char *why_redundant(const cmx_task *task, const cmx_animals *animals, int t,
                                 cmx_pool *pool)
{
    bool constant = true;

    for (size_t i = 1; i < animals->n; i++)
        constant &= cmx_traits_of(animals, i)[t] == animals->values[t];
    if (constant)
        return "is the same for every animal";
    if (t == 0)
        return "hardly varies";
    if (t == 1)
        return cmx_pool_format(pool, "hardly varies, or is a copy of \"%s\"",
                               trait_title(task->dataset, 0, pool));
    return "hardly varies, or is a copy or a sum of those named before it";
}

bool cmx_make_clouds(const cmx_task *task, const cmx_animals *animals, double scale,
                     const cmx_plan *plan, cmx_log *log, cmx_clouds *clouds)
{
    clouds->scale = scale;
    for (int f = 0; f < plan->n_families; f++) {
        int t = cmx_cloud_init(&clouds->of[f], animals, plan->families[f], scale, &clouds->pool);

        if (t >= 0)
            return cmx_give_up(log, CMX_REFUSED, "the trait \"%s\" %s. Leave it out.",
                               trait_title(task->dataset, t, &log->pool),
                               why_redundant(task, animals, t, &log->pool));
    }
    return cmx_check_memory(log, &clouds->pool);
}

bool cmx_choose_groups(const cmx_plan *plan, cmx_clouds *clouds, cmx_log *log, cmx_choice *choice,
                       cmx_groups *groups)
{
    cmx_selection *selection = &choice->selection;

    choice->dispersion = 1;
    if (cmx_search_groups(clouds->of, clouds->scale, plan, &clouds->pool, selection, groups))
        selection->candidates =
            cmx_pool_copy(&log->pool, selection->candidates, selection->n, sizeof(cmx_candidate));
    if (!cmx_check_memory(log, &clouds->pool))
        return false;
    if (selection->n > 0)
        return true;
    return cmx_give_up(log, CMX_THIN,
                       "%g %s are too few for %d group%s. Try fewer groups or traits, or "
                       "--spread equal.",
                       clouds->of->total, log->noun, plan->k_least, cmx_plural(plan->k_least));
}

const cmx_cloud *cmx_cloud_for(const cmx_clouds *clouds, const cmx_groups *groups)
{
    const cmx_cloud *cloud = clouds->of;

    while (cloud->family != groups->family)
        cloud++;
    return cloud;
}

bool cmx_notice_groups_chosen(const cmx_settings *settings, const cmx_choice *choice,
                              cmx_clouds *clouds, cmx_log *log, cmx_trait_result *result)
{
    cmx_cloud cloud = *cmx_cloud_for(clouds, &result->groups);
    const cmx_candidate *best = cmx_best(&choice->selection);
    cmx_groups groups = result->groups;
    double animals[CMX_MAX_COHORTS + 1], loglik;

    cmx_cloud_tally(&cloud, animals);
    if (cloud.n_groups == 0 || cloud.known_by_group || settings->known_by != CMX_BY_UNSAID ||
        animals[0] < CMX_LEAST_ANIMALS)
        return false;
    cloud.known_by_group = true;
    cmx_refit_groups(&cloud, best->spread, &groups, &loglik);
    if (!(loglik + cmx_evidence_by_group(animals + 1, cloud.n_groups, cloud.total) >
          clouds->scale * best->loglik +
              cmx_evidence_at_random(cloud.total - animals[0], cloud.total) + CMX_LEAD_BY_GROUP))
        return false;
    cmx_warn_of_choice_by_group(log);
    result->animals.known_by_group = true;
    for (int f = 0; f < CMX_N_FAMILIES; f++)
        clouds->of[f].known_by_group = true;
    return true;
}

static void allow_for_chosen(const cmx_cloud *cloud, double level, const cmx_findings *findings,
                             cmx_trait_result *result)
{
    double animals[CMX_MAX_COHORTS + 1];

    cmx_cloud_tally(cloud, animals);
    for (int j = 0; j < result->groups.k; j++) {
        cmx_estimate *e = &result->estimates[j * (1 + 2 * cloud->d)];
        double more = cmx_variance_of_chosen(e->value, findings->fitted_weights[j],
                                             animals[0] / cloud->total, cloud->total);

        *e = cmx_share_estimate(e->value, sqrt(e->se * e->se + more), cloud->total, level);
    }
}

bool cmx_conclude_groups(const cmx_settings *settings, const cmx_choice *choice,
                         const cmx_clouds *clouds, cmx_log *log, cmx_trait_result *result,
                         cmx_findings *findings)
{
    const cmx_cloud *cloud = cmx_cloud_for(clouds, &result->groups);
    cmx_groups of_others = result->groups;
    double values[CMX_COUNT(result->estimates)];
    int n = cmx_group_values(&result->groups, values);

    cmx_fitted_groups fitted = {cloud, cmx_best(&choice->selection)->spread, &result->groups};
    for (int i = 0; i < n; i++)
        result->estimates[i] = cmx_bare_estimate(values[i]);
    cmx_shares_of_others(cloud, &of_others);
    findings->is_recounted = cloud->known_by_group;
    for (int j = 0; j < result->groups.k; j++) {
        findings->caught[j] = result->groups.groups[j].weight;
        findings->fitted_weights[j] = of_others.groups[j].weight;
    }

    cmx_bootstrap_options options = cmx_bootstrap_options_for(settings, choice);
    if (options.resamples > 0)
        log->pool.failed |=
            !cmx_bootstrap_groups(fitted, &options, result->estimates, &findings->failed_resamples);
    else
        log->pool.failed |= !cmx_group_errors(fitted, settings->level, result->estimates);
    if (cloud->known_by_group && options.resamples == 0)
        allow_for_chosen(cloud, settings->level, findings, result);
    if (cloud->n_groups > 1) {
        findings->confusion = cmx_pool_alloc(&log->pool, 1, sizeof *findings->confusion);
        log->pool.failed |=
            !findings->confusion ||
            !cmx_cross_validate_groups(fitted, &result->animals, findings->confusion);
    }
    return cmx_check_memory(log, NULL);
}
