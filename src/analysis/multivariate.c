#include "analysis/multivariate.h"

#include "analysis/conclude.h"
#include "analysis/prepare.h"
#include "base/order.h"
#include "base/text.h"
#include "traits/resample.h"
#include "traits/search.h"

#include <math.h>
#include <stdlib.h>

static const char *trait_title(cmx_analysis *a, int t)
{
    const char *name = a->dataset->trait_names[t];

    return *name
               ? name
               : cmx_pool_format(&a->pool, "column %zu", a->dataset->records.roles.sizes.at[t] + 1);
}

/* Applies the one-trait rule to trait t of the listed rows, and drops the strays from the list. */
static void drop_strays(cmx_analysis *a, int t, size_t *rows, size_t *n, cmx_pool *scratch)
{
    const cmx_animals *all = &a->entry->animals;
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

    cmx_kept kept = cmx_strays_by_gap(&sample, a->scale);
    *n = 0;
    for (size_t i = 0; i < sample.n_classes; i++) {
        const cmx_animal *row = &all->rows[sorted[i].index];

        if (i >= kept.first && i < kept.end)
            rows[(*n)++] = sorted[i].index;
        else
            cmx_add_stray(a, (cmx_stray){row->line, sorted[i].value, row->count});
    }
    cmx_pool_release(scratch, sorted);
    cmx_pool_release(scratch, sample.classes);
}

static int compare_rows(const void *left, const void *right, void *context)
{
    const cmx_animals *all = context;
    const double *a = cmx_traits_of(all, *(const size_t *)left),
                 *b = cmx_traits_of(all, *(const size_t *)right);

    for (int t = 0; t < all->n_traits; t++)
        if (a[t] != b[t])
            return a[t] < b[t] ? -1 : 1;
    return 0;
}

/* Copies the rows in order of size, so that the file's order cannot matter, and numbers the known
 * groups that are among them. */
static void keep_rows(cmx_analysis *a, size_t *rows, size_t n)
{
    cmx_animals all = a->entry->animals, *kept = &a->traits->animals;
    int label_of[CMX_MAX_COHORTS + 1] = {0};

    qsort_r(rows, n, sizeof *rows, compare_rows, &all);
    *kept = all;
    kept->rows = NULL;
    kept->values = NULL;
    kept->n = 0;
    kept->n_groups = 0;
    for (size_t i = 0; i < n && !a->pool.failed; i++) {
        cmx_animal row = all.rows[rows[i]];

        if (row.label && !label_of[row.label]) {
            label_of[row.label] = ++kept->n_groups;
            a->labels[kept->n_groups] = a->dataset->records.groups.keys[row.label - 1];
        }
        row.label = label_of[row.label];
        cmx_animals_add(kept, cmx_traits_of(&all, rows[i]), row, &a->pool);
    }
}

static bool prepare(cmx_analysis *a, cmx_pool *scratch)
{
    const cmx_animals *all = &a->entry->animals;
    size_t *rows = cmx_pool_alloc(scratch, all->n, sizeof *rows), n = 0;
    double total = 0;
    bool whole = true;

    a->traits = cmx_pool_alloc(&a->pool, 1, sizeof *a->traits);
    if (!rows || !a->traits)
        return cmx_check_memory(a, scratch);
    for (size_t i = 0; i < all->n; i++) {
        total += all->rows[i].count;
        whole &= all->rows[i].count == floor(all->rows[i].count);
        if (cmx_animal_is_complete(all, i))
            rows[n++] = i;
        else
            a->traits->incomplete += all->rows[i].count;
    }
    if (n < 3 * (size_t)all->n_traits)
        return cmx_give_up(a, all->n ? CMX_THIN : CMX_EMPTY,
                           "%zu animal%s all %d traits; at least %d are needed.", n,
                           n == 1 ? " has" : "s have", all->n_traits, 3 * all->n_traits);
    if (!cmx_set_scale(a, total, whole))
        return false;
    if (a->traits->incomplete > 0)
        cmx_warn(a,
                 "%g animal%s some traits. They were not fitted, but are assigned from the traits "
                 "they have.",
                 a->traits->incomplete, a->traits->incomplete == 1 ? " lacks" : "s lack");

    for (int t = 0; t < all->n_traits && !a->settings->keep_strays && !a->n_unknown; t++)
        drop_strays(a, t, rows, &n, scratch);
    keep_rows(a, rows, n);
    return cmx_check_memory(a, scratch);
}

static bool complete_plan(cmx_analysis *a)
{
    const cmx_animals *animals = &a->traits->animals;
    const cmx_plan *asked = &a->settings->plan;
    size_t cells = animals->n * (size_t)animals->n_traits, i = 0;

    while (i < cells && animals->values[i] > 0)
        i++;
    for (int f = 0; i < cells && f < asked->n_families; f++)
        if (asked->families[f]->positive)
            return cmx_give_up(
                a, CMX_REFUSED,
                "line %u has the value %g, which has no log. Correct it, or use --family normal.",
                animals->rows[i / (size_t)animals->n_traits].line, animals->values[i]);
    return cmx_complete_plan(a, i == cells, animals->n_groups);
}

static bool make_clouds(cmx_analysis *a, cmx_cloud *clouds, cmx_pool *scratch)
{
    const cmx_animals *animals = &a->traits->animals;

    for (int f = 0; f < a->plan.n_families; f++) {
        int t = cmx_cloud_init(&clouds[f], animals, a->plan.families[f], a->scale, scratch);
        bool constant = true;

        for (size_t i = 1; t >= 0 && i < animals->n; i++)
            constant &= cmx_traits_of(animals, i)[t] == animals->values[t];
        if (t >= 0)
            return cmx_give_up(
                a, CMX_REFUSED, "the trait \"%s\" %s. Leave it out.", trait_title(a, t),
                constant ? "is the same for every animal"
                : t == 0 ? "hardly varies"
                : t == 1 ? cmx_pool_format(&a->pool, "hardly varies, or is a copy of \"%s\"",
                                           trait_title(a, 0))
                         : "hardly varies, or is a copy or a sum of those named before it");
    }
    return cmx_check_memory(a, scratch);
}

static bool conclude(cmx_analysis *a, const cmx_cloud *clouds)
{
    cmx_trait_result *result = a->traits;
    double values[CMX_COUNT(result->estimates)];
    int n = cmx_group_values(&result->groups, values);

    while (clouds->family != result->groups.family)
        clouds++;
    cmx_fitted_groups fitted = {clouds, cmx_chosen(a)->spread, &result->groups};
    for (int i = 0; i < n; i++)
        result->estimates[i] = cmx_bare_estimate(values[i]);
    for (int j = 0; j < result->groups.k; j++)
        a->caught[j] = result->groups.groups[j].weight;

    cmx_bootstrap_options options = cmx_bootstrap_options_for(a);
    if (options.resamples > 0)
        a->pool.failed |=
            !cmx_bootstrap_groups(fitted, &options, result->estimates, &a->failed_resamples);
    else
        cmx_warn(a, "With several traits, errors and intervals come only from resampling: add "
                    "--bootstrap 999.");
    if (clouds->n_groups > 0) {
        a->cross_validated = cmx_cross_validate_groups(fitted, &result->animals);
        a->pool.failed |= isnan(a->cross_validated);
    }
    return cmx_check_memory(a, NULL);
}

static bool choose(cmx_analysis *a, const cmx_cloud *clouds, cmx_pool *scratch)
{
    cmx_selection *selection = &a->selection;

    if (cmx_search_groups(clouds, a->scale, &a->plan, scratch, selection, &a->traits->groups))
        selection->candidates =
            cmx_pool_copy(&a->pool, selection->candidates, selection->n, sizeof(cmx_candidate));
    if (!cmx_check_memory(a, scratch))
        return false;
    return selection->n > 0 ||
           cmx_give_up(a, CMX_THIN,
                       "%g animals are too few for %d group%s. Try fewer groups or traits, or "
                       "--spread equal.",
                       clouds->total, a->plan.k_least, cmx_plural(a->plan.k_least));
}

bool cmx_analyse_multivariate(cmx_analysis *a)
{
    cmx_pool scratch = {0};
    cmx_cloud clouds[CMX_N_FAMILIES] = {{0}};
    bool fitted = prepare(a, &scratch) && complete_plan(a) && make_clouds(a, clouds, &scratch) &&
                  choose(a, clouds, &scratch) && conclude(a, clouds);

    cmx_pool_free(&scratch);
    return fitted;
}
