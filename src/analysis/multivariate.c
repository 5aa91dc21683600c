#include "analysis/multivariate.h"

#include "analysis/plan.h"
#include "base/order.h"
#include "base/text.h"
#include "rules/strays.h"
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
    int label_of[CMX_MAX_COHORTS + 1] = {0};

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
            p->labels[kept->n_groups] = task->dataset->records.groups.keys[row.label - 1];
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
    return cmx_complete_plan(task, i == cells, animals->n_groups, log, plan);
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

bool cmx_conclude_groups(const cmx_settings *settings, const cmx_choice *choice,
                         const cmx_clouds *clouds, cmx_log *log, cmx_trait_result *result,
                         cmx_findings *findings)
{
    const cmx_cloud *cloud = clouds->of;
    double values[CMX_COUNT(result->estimates)];
    int n = cmx_group_values(&result->groups, values);

    while (cloud->family != result->groups.family)
        cloud++;
    findings->cross_validated = NAN;
    cmx_fitted_groups fitted = {cloud, cmx_best(&choice->selection)->spread, &result->groups};
    for (int i = 0; i < n; i++)
        result->estimates[i] = cmx_bare_estimate(values[i]);
    for (int j = 0; j < result->groups.k; j++)
        findings->caught[j] = result->groups.groups[j].weight;

    cmx_bootstrap_options options = cmx_bootstrap_options_for(settings, choice);
    if (options.resamples > 0)
        log->pool.failed |=
            !cmx_bootstrap_groups(fitted, &options, result->estimates, &findings->failed_resamples);
    else
        cmx_warn(log, "no_errors",
                 "With several traits, errors and intervals come only from resampling: add "
                 "--bootstrap 999.");
    if (cloud->n_groups > 0) {
        findings->cross_validated = cmx_cross_validate_groups(fitted, &result->animals);
        log->pool.failed |= isnan(findings->cross_validated);
    }
    return cmx_check_memory(log, NULL);
}
