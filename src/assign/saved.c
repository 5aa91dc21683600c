#include "assign/saved.h"

#include "base/matrix.h"
#include "base/text.h"
#include "base/vector.h"
#include "report/json.h"
#include "report/results.h"
#include "report/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The weight by which an animal of unknown group is assigned. */
static double assigning_weight(const json_t *cohort)
{
    return cmx_get_number(cohort,
                          json_object_get(cohort, "fitted_weight") ? "fitted_weight" : "weight");
}

static bool load_density(const cmx_family *family, int k, const json_t *cohorts, const json_t *draw,
                         cmx_mixture *mixture, cmx_density *density)
{
    double total = 0;

    *mixture = (cmx_mixture){.family = family, .k = k};
    for (int j = 0; j < k; j++) {
        double values[CMX_N_QUANTITIES];

        for (int q = 0; q < CMX_N_QUANTITIES; q++)
            values[q] =
                draw ? cmx_number_of(json_array_get(draw, (size_t)q * (size_t)k + (size_t)j))
                     : cmx_get_number(json_array_get(cohorts, (size_t)j), cmx_quantity_names[q]);
        if (!draw)
            values[CMX_WEIGHTS] = assigning_weight(json_array_get(cohorts, (size_t)j));
        mixture->cohorts[j] =
            (cmx_cohort){values[CMX_WEIGHTS], values[CMX_MEANS], values[CMX_SDS], 0};
        total += values[CMX_WEIGHTS];
    }
    return fabs(total - 1) < 0.01 &&
           (!draw || json_array_size(draw) == (size_t)CMX_N_QUANTITIES * (size_t)k) &&
           cmx_density_init(density, mixture);
}

static bool load_population(const json_t *object, const cmx_family *family,
                            cmx_saved_sample *sample)
{
    const json_t *range = json_object_get(object, "range");
    double width = cmx_get_number(object, "fitted_width");
    int spread = cmx_text_lookup(cmx_get_text(json_object_get(object, "model"), "spread"),
                                 cmx_spread_names, CMX_N_SPREADS);
    cmx_interval reach = {fmax(cmx_number_of(json_array_get(range, 0)), -INFINITY),
                          fmin(cmx_number_of(json_array_get(range, 1)), INFINITY)};
    cmx_density density;

    sample->spread = spread < 0 ? CMX_UNEQUAL : (cmx_spread)spread;
    sample->population = (cmx_population){.gear = cmx_gear_within(reach),
                                          .step = fmax(width, 0),
                                          .edge = isfinite(reach.lower) ? reach.lower : 0,
                                          .pooled = {-INFINITY, INFINITY}};
    const json_t *net = json_object_get(object, "selectivity");
    sample->population.gear.net = (cmx_net){json_number_value(json_array_get(net, 0)),
                                            json_number_value(json_array_get(net, 1))};
    return reach.lower < reach.upper &&
           load_density(family, sample->k, json_object_get(object, "cohorts"), NULL,
                        &sample->population.mixture, &density);
}

static bool load_densities(cmx_saved *saved, const json_t *object, const cmx_family *family,
                           cmx_saved_sample *sample)
{
    const json_t *draws = json_object_get(json_object_get(object, "posterior"), "draws");
    cmx_mixture mixture;

    if (draws && !json_is_array(draws))
        return false;
    sample->n_densities = json_array_size(draws) ? json_array_size(draws) : 1;
    sample->densities =
        cmx_pool_alloc(&saved->pool, sample->n_densities, sizeof *sample->densities);
    for (size_t i = 0; sample->densities && i < sample->n_densities; i++)
        if (!load_density(family, sample->k, json_object_get(object, "cohorts"),
                          json_array_get(draws, i), &mixture, &sample->densities[i]))
            return false;
    return sample->densities && load_population(object, family, sample);
}

static bool load_group(const cmx_family *family, int d, const json_t *cohort, cmx_group *own)
{
    cmx_group group = {.weight = assigning_weight(cohort)};
    double sum = 0;

    for (int a = 0; a < d; a++) {
        const json_t *row = json_array_get(json_object_get(cohort, "covariance"), (size_t)a);

        group.mean[a] = cmx_number_of(json_array_get(json_object_get(cohort, "mean"), (size_t)a));
        for (int b = 0; b < d; b++)
            group.covariance[a * d + b] = cmx_number_of(json_array_get(row, (size_t)b));
    }
    group = *own = cmx_group_from_units(family, d, &group);
    for (int a = 0; a < d; a++)
        sum += group.mean[a];
    return isfinite(sum) && group.weight > 0 && cmx_cholesky(group.covariance, d);
}

static bool load_groups(cmx_saved *saved, const json_t *object, const cmx_family *family,
                        cmx_saved_sample *sample)
{
    const json_t *cohort;
    double total = 0;

    sample->groups = cmx_pool_alloc(&saved->pool, 1, sizeof *sample->groups);
    if (!sample->groups || !family->gaussian)
        return false;
    sample->groups->family = family;
    sample->groups->k = sample->k;
    sample->groups->d = saved->n_traits;
    CMX_EACH (cohort, object, "cohorts") {
        if (!load_group(family, saved->n_traits, cohort, &sample->groups->groups[cohort_index]))
            return false;
        total += sample->groups->groups[cohort_index].weight;
    }
    return fabs(total - 1) < 0.01;
}

/* Each is null, or a step that the sizes could have been recorded in. */
static bool has_sane_widths(const json_t *object)
{
    static const char *const keys[] = {"width", "fitted_width"};
    double span = cmx_get_number(object, "max") - cmx_get_number(object, "min"),
           reach = fabs(cmx_get_number(object, "max"));

    for (size_t i = 0; i < CMX_COUNT(keys); i++) {
        const json_t *width = json_object_get(object, keys[i]);

        if (width && !json_is_null(width) &&
            (!(cmx_number_of(width) >= 0) || cmx_number_of(width) > fmax(span, reach)))
            return false;
    }
    return true;
}

static bool load_sample(cmx_saved *saved, const json_t *object, cmx_saved_sample *sample)
{
    const cmx_family *family =
        cmx_family_named(cmx_get_text(json_object_get(object, "model"), "family"));
    size_t k = json_array_size(json_object_get(object, "cohorts"));
    sample->name = cmx_pool_format(&saved->pool, "%s", cmx_get_text(object, "name"));
    if (!json_object_get(object, "model"))
        return json_is_object(object);
    if (!family || k == 0 || k > CMX_MAX_COHORTS)
        return false;

    sample->k = (int)k;
    sample->width = cmx_get_number(object, "width");
    if (json_is_true(json_object_get(json_object_get(object, "known"), "keyed")))
        sample->key = json_incref(json_object_get(object, "key"));
    for (size_t j = 0; j < k; j++)
        sample->names[j] =
            cmx_pool_format(&saved->pool, "%s", cmx_cohort_key(&saved->pool, object, j));
    if (saved->n_traits == 1 && !has_sane_widths(object))
        return false;
    return (saved->n_traits > 1 ? load_groups : load_densities)(saved, object, family, sample);
}

static int compare_titles(const void *left, const void *right)
{
    return cmx_text_compare(*(const char *const *)left, *(const char *const *)right);
}

static const char *column_title(cmx_pool *pool, const cmx_saved_sample *sample, int j, bool by_name)
{
    return by_name ? cmx_pool_format(pool, "p_%s", sample->names[j])
                   : cmx_pool_format(pool, "p%d", j + 1);
}

/* Known groups keep their columns from sample to sample. */
static void name_columns(cmx_saved *saved, bool by_name)
{
    enum { MOST_COLUMNS = 4 * CMX_MAX_COHORTS };
    cmx_saved_sample *end = saved->samples + saved->n + (saved->together != NULL);

    saved->columns = cmx_pool_alloc(&saved->pool, MOST_COLUMNS, sizeof *saved->columns);
    for (int pass = 0; saved->columns && pass < 2; pass++) {
        qsort(saved->columns, (size_t)saved->n_columns, sizeof *saved->columns, compare_titles);
        for (cmx_saved_sample *s = saved->samples; s < end; s++)
            for (int j = 0; j < s->k; j++) {
                const char *title = column_title(&saved->pool, s, j, by_name);

                s->columns[j] = cmx_text_lookup(title, saved->columns, saved->n_columns);
                if (s->columns[j] < 0 && saved->n_columns < MOST_COLUMNS)
                    saved->columns[saved->n_columns++] = title;
            }
    }
}

static bool has_known(const cmx_results *results)
{
    const json_t *sample;
    bool found = *cmx_get_text(cmx_result(results, "settings"), "known");

    CMX_EACH (sample, results->head, "samples")
        found |= json_object_get(sample, "cross_validated") != NULL;
    return found && !cmx_result(results, "series");
}

void cmx_saved_free(cmx_saved *saved)
{
    for (size_t i = 0; saved->samples && i <= saved->n; i++)
        json_decref(saved->samples[i].key);
    json_decref(saved->index);
    cmx_pool_free(&saved->pool);
}

cmx_status cmx_saved_load(cmx_saved *saved, const cmx_results *results, const char *file,
                          cmx_error *err)
{

    double format = cmx_get_number(results->head, "format");
    int spacing = cmx_text_lookup(cmx_get_text(cmx_result(results, "settings"), "means"),
                                  cmx_spacing_names, CMX_N_SPACINGS);
    size_t traits = json_array_size(json_object_get(cmx_sample_at(results, 0), "mean"));

    *saved = (cmx_saved){.reading = cmx_result(results, "reading"),
                         .n = results->n,
                         .spacing = spacing < 0 ? CMX_FREE : (cmx_spacing)spacing,
                         .noun = cmx_noun_of(results),
                         .n_traits = traits > 1 ? (int)traits : 1,
                         .min_probability =
                             cmx_get_number(cmx_result(results, "settings"), "min_probability")};
    if (format > CMX_FORMAT)
        return cmx_fail(
            err, CMX_ERR_INPUT,
            "%s is in format %g, and this cohortmix reads up to format %d. Install a newer one.",
            file, format, CMX_FORMAT);
    if (format != CMX_FORMAT || saved->min_probability > 1 || saved->n == 0 ||
        traits > CMX_MAX_TRAITS)
        return cmx_fail(
            err, CMX_ERR_INPUT,
            "%s is not a cohortmix model of a known format. Use the model.json that --out writes.",
            file);

    const json_t *together = cmx_result(results, "together");

    saved->samples = cmx_pool_alloc(&saved->pool, saved->n + 1, sizeof *saved->samples);
    saved->index = json_object();
    for (size_t i = 0; !saved->pool.failed && i < saved->n + (together != NULL); i++) {
        if (!load_sample(saved, i < saved->n ? cmx_sample_at(results, i) : together,
                         &saved->samples[i]) &&
            !(saved->pool.failed |= !cmx_results_are_whole(results)))
            return cmx_fail(
                err, CMX_ERR_INPUT,
                "%s: the model of sample %zu is incomplete or impossible. Fit it again with --out.",
                file, i + 1);
        if (i < saved->n)
            saved->pool.failed |= json_object_set_new(saved->index, saved->samples[i].name,
                                                      json_integer((json_int_t)i)) != 0;
        else
            saved->together = &saved->samples[i];
    }
    if (!saved->pool.failed)
        name_columns(saved, has_known(results));
    if (saved->pool.failed)
        return cmx_no_memory(err);
    if (saved->n_columns == 0)
        return cmx_fail(err, CMX_ERR_INPUT,
                        "%s holds no fit. Use the model.json that `cohortmix fit --out` writes.",
                        file);
    return CMX_OK;
}

void cmx_saved_defaults(cmx_saved *saved, cmx_read_options *options)
{
    const json_t *columns = json_object_get(saved->reading, "columns"),
                 *by = json_object_get(saved->reading, "by");
    int mark =
        cmx_text_lookup(cmx_get_text(saved->reading, "classes"), cmx_mark_names, CMX_N_MARKS);

    for (int t = 0; json_array_size(columns) == (size_t)saved->n_traits && t < saved->n_traits;
         t++) {
        const char *name = json_string_value(json_array_get(columns, (size_t)t));

        options->usual_columns[options->n_usual_columns++] = name ? name : "";
    }
    if (json_array_size(by) > 0)
        options->usual_by = cmx_list_phrase(&saved->pool, by);
    if (!options->has_mark && mark >= 0)
        options->mark = (cmx_mark)mark;
    options->for_saved_model = true;
}

const cmx_saved_sample *cmx_saved_find(const cmx_saved *saved, const char *name)
{
    const json_t *place = json_object_get(saved->index, name);
    const cmx_saved_sample *own = &saved->samples[json_integer_value(place)];

    return (place || (saved->n == 1 && (!*name || !*own->name))) && own->k > 0 ? own
                                                                               : saved->together;
}

/* False if no class of the key holds the middle of this one. */
static bool look_up_key(const cmx_saved_sample *sample, double lower, double upper,
                        double *membership)
{
    double middle = (lower + upper) / 2, sum = 0;
    size_t at = 0;

    for (size_t end = json_array_size(sample->key); at < end;) {
        if (cmx_get_number(json_array_get(sample->key, (at + end) / 2), "upper") < middle)
            at = (at + end) / 2 + 1;
        else
            end = (at + end) / 2;
    }

    const json_t *row = json_array_get(sample->key, at);

    for (int j = 0; j < sample->k; j++)
        sum += membership[j] =
            fabs(cmx_number_of(json_array_get(json_object_get(row, "chances"), (size_t)j)));
    return fabs(sum - 1) < 1e-6 && !(cmx_get_number(row, "lower") > middle);
}

double cmx_saved_typicality(const cmx_saved_sample *sample, int j, double lower, double upper)
{
    const cmx_mixture *fit = &sample->population.mixture;
    double middle = (lower + upper) / 2;
    cmx_density own = {.k = 1};

    cmx_component_init(own.components, fit->family, fit->cohorts[j].mean, fit->cohorts[j].sd);
    return cmx_min(
        2 * cmx_min(cmx_density_share(&own, 0, -INFINITY, isfinite(middle) ? middle : upper),
                    cmx_density_share(&own, 0, isfinite(middle) ? middle : lower, INFINITY)),
        1);
}

bool cmx_saved_membership(const cmx_saved_sample *sample, double lower, double upper,
                          double *membership)
{
    if (sample->key && look_up_key(sample, lower, upper, membership))
        return true;
    memset(membership, 0, (size_t)sample->k * sizeof *membership);
    for (size_t i = 0; i < sample->n_densities; i++) {
        double one[CMX_MAX_COHORTS];

        if (!isfinite(cmx_density_at(&sample->densities[i], lower, upper, one)))
            return false;
        for (int j = 0; j < sample->k; j++)
            membership[j] += one[j] / (double)sample->n_densities;
    }
    return true;
}
