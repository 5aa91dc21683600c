#include "assign/saved.h"

#include "base/matrix.h"
#include "base/text.h"
#include "report/json.h"
#include "report/results.h"
#include "report/wording.h"

#include <math.h>
#include <string.h>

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
        mixture->cohorts[j] =
            (cmx_cohort){values[CMX_WEIGHTS], values[CMX_MEANS], values[CMX_SDS], 0};
        total += values[CMX_WEIGHTS];
    }
    return fabs(total - 1) < 0.01 && cmx_density_init(density, mixture);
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
    cmx_group group = {.weight = cmx_get_number(cohort, "weight")};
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

    sample->groups = cmx_pool_alloc(&saved->pool, 1, sizeof *sample->groups);
    if (!sample->groups || !family->gaussian)
        return false;
    sample->groups->family = family;
    sample->groups->k = sample->k;
    sample->groups->d = saved->n_traits;
    CMX_EACH (cohort, object, "cohorts")
        if (!load_group(family, saved->n_traits, cohort, &sample->groups->groups[cohort_index]))
            return false;
    return true;
}

static bool load_sample(cmx_saved *saved, const json_t *object, cmx_saved_sample *sample)
{
    const cmx_family *family =
        cmx_family_named(cmx_get_text(json_object_get(object, "model"), "family"));
    size_t k = json_array_size(json_object_get(object, "cohorts"));
    sample->name = cmx_get_text(object, "name");
    if (!json_object_get(object, "model"))
        return json_is_object(object);
    if (!family || k == 0 || k > CMX_MAX_COHORTS)
        return false;

    sample->k = (int)k;
    sample->width = cmx_get_number(object, "width");
    if (sample->k > saved->most_cohorts)
        saved->most_cohorts = sample->k;
    for (size_t j = 0; j < k; j++)
        sample->names[j] = cmx_cohort_key(&saved->pool, object, j);
    return (saved->n_traits > 1 ? load_groups : load_densities)(saved, object, family, sample);
}

cmx_status cmx_saved_load(cmx_saved *saved, const json_t *document, const char *file,
                          cmx_error *err)
{
    const json_t *samples = json_object_get(document, "samples");
    double format = cmx_get_number(document, "format");
    int spacing = cmx_text_lookup(cmx_get_text(json_object_get(document, "settings"), "means"),
                                  cmx_spacing_names, CMX_N_SPACINGS);
    size_t traits = json_array_size(json_object_get(json_array_get(samples, 0), "mean"));

    *saved = (cmx_saved){.reading = json_object_get(document, "reading"),
                         .n = json_array_size(samples),
                         .spacing = spacing < 0 ? CMX_FREE : (cmx_spacing)spacing,
                         .noun = cmx_noun_of(document),
                         .n_traits = traits > 1 ? (int)traits : 1,
                         .min_probability = cmx_get_number(json_object_get(document, "settings"),
                                                           "min_probability")};
    if (format > CMX_FORMAT)
        return cmx_fail(
            err, CMX_ERR_INPUT,
            "%s is in format %g, and this cohortmix reads up to format %d. Install a newer one.",
            file, format, CMX_FORMAT);
    if (format != CMX_FORMAT || saved->n == 0 || traits > CMX_MAX_TRAITS)
        return cmx_fail(
            err, CMX_ERR_INPUT,
            "%s is not a cohortmix model of a known format. Use the model.json that --out writes.",
            file);

    saved->samples = cmx_pool_alloc(&saved->pool, saved->n, sizeof *saved->samples);
    for (size_t i = 0; saved->samples && i < saved->n; i++)
        if (!load_sample(saved, json_array_get(samples, i), &saved->samples[i]) &&
            !saved->pool.failed)
            return cmx_fail(
                err, CMX_ERR_INPUT,
                "%s: the model of sample %zu is incomplete or impossible. Fit it again with --out.",
                file, i + 1);
    if (saved->pool.failed)
        return cmx_no_memory(err);
    if (saved->most_cohorts == 0)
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
    for (const cmx_saved_sample *s = saved->samples; s < saved->samples + saved->n; s++)
        if (strcmp(s->name, name) == 0 || (saved->n == 1 && (!*name || !*s->name)))
            return s->k > 0 ? s : NULL;
    return NULL;
}

bool cmx_saved_membership(const cmx_saved_sample *sample, double lower, double upper,
                          double *membership)
{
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
