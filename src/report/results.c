#include "report/results.h"

#include "report/fit_json.h"
#include "report/json.h"
#include "report/known_json.h"
#include "report/settings_json.h"

#include <math.h>
#include <stdlib.h>

static json_t *titles_json(cmx_table *table, const cmx_columns *columns)
{
    json_t *array = json_array();

    for (size_t i = 0; i < columns->n; i++)
        cmx_push(&array, cmx_json_text(cmx_column_title(table, columns->at[i])));
    return array;
}

static const char *kind_of(const cmx_source *source)
{
    switch (source->delimiter) {
    case 0:
        return "workbook";
    case ',':
        return "comma-separated";
    case ';':
        return "semicolon-separated";
    case '\t':
        return "tab-separated";
    case ' ':
        return "aligned by spaces";
    case CMX_ONE_COLUMN:
        return "one column";
    default:
        return "delimited";
    }
}

static json_t *reading_json(cmx_dataset *dataset, const cmx_read_options *options)
{
    cmx_table *table = &dataset->records.table;
    const cmx_roles *roles = &dataset->records.roles;
    json_t *object = json_object();

    cmx_put_text(&object, "file", table->source.file);
    cmx_put_text(&object, "kind", kind_of(&table->source));
    cmx_put_text(&object, "sheet", table->source.book.sheet_name);
    cmx_put_number(&object, "header_line", table->header ? (double)table->header->line : NAN);
    cmx_put_text(&object, "layout", cmx_layout_names[roles->layout]);
    cmx_put(&object, "columns", titles_json(table, &roles->sizes));
    cmx_put_text(&object, "count",
                 roles->count == CMX_NO_COLUMN ? NULL : cmx_column_title(table, roles->count));
    cmx_put(&object, "by", titles_json(table, &roles->by));
    cmx_put_text(&object, "classes",
                 dataset->labelled_classes && !options->has_mark ? NULL
                                                                 : cmx_mark_names[options->mark]);
    cmx_put(&object, "notes", cmx_json_notes(&table->notes));
    return object;
}

static void put_sizes(json_t **object, const cmx_entry *entry)
{
    cmx_sample occupied = cmx_sample_trim(&entry->sizes);
    bool any = occupied.n_classes > 0;

    cmx_put_number(object, "n", cmx_sample_total(&occupied));
    cmx_put_number(object, "missing", entry->missing);
    cmx_put_number(object, "mean", cmx_sample_mean(&occupied));
    cmx_put_number(object, "min", any ? occupied.classes->value : NAN);
    cmx_put_number(object, "max", any ? occupied.classes[occupied.n_classes - 1].value : NAN);
    cmx_put_number(object, "width", entry->sizes.width);
}

static void put_traits(json_t **object, const cmx_entry *entry)
{
    const cmx_animals *animals = &entry->animals;
    double n = 0, mean[CMX_MAX_TRAITS], least[CMX_MAX_TRAITS], most[CMX_MAX_TRAITS];

    for (size_t i = 0; i < animals->n; i++)
        n += animals->rows[i].count;
    for (int t = 0; t < animals->n_traits; t++) {
        double sum = 0, measured = 0;

        least[t] = most[t] = NAN;
        for (size_t i = 0; i < animals->n; i++) {
            double x = cmx_traits_of(animals, i)[t], count = isnan(x) ? 0 : animals->rows[i].count;

            sum += isnan(x) ? 0 : count * x;
            measured += count;
            least[t] = fmin(least[t], x);
            most[t] = fmax(most[t], x);
        }
        mean[t] = sum / measured;
    }
    cmx_put_number(object, "n", n);
    cmx_put_number(object, "missing", entry->missing);
    cmx_put(object, "mean", cmx_json_numbers(mean, animals->n_traits));
    cmx_put(object, "min", cmx_json_numbers(least, animals->n_traits));
    cmx_put(object, "max", cmx_json_numbers(most, animals->n_traits));
    cmx_put(object, "width", cmx_json_numbers(animals->step, animals->n_traits));
}

static json_t *entry_json(const cmx_dataset *dataset, const cmx_entry *entry)
{
    json_t *object = json_object();
    bool empty = entry->animals.n == 0 && cmx_sample_total(&entry->sizes) == 0;

    cmx_put_text(&object, "name", entry->name);
    cmx_put_text(&object, "status", cmx_outcome_names[empty ? CMX_EMPTY : CMX_FITTED]);
    if (empty)
        cmx_put_text(&object, "message", "there are no sizes.");
    if (entry->by && dataset->records.roles.by.n > 0) {
        json_t *by = json_array();

        for (size_t i = 0; i < dataset->records.roles.by.n; i++)
            cmx_push(&by, cmx_json_text(entry->by[i]));
        cmx_put(&object, "by", by);
    }
    if (!isnan(entry->date)) {
        cmx_put_text(&object, "series", entry->series);
        cmx_put_number(&object, "date", entry->date);
    }
    (dataset->n_traits > 1 ? put_traits : put_sizes)(&object, entry);
    if (entry->sample_size > 0)
        cmx_put_number(&object, "sample_size", entry->sample_size);
    return object;
}

static json_t *growth_json(const cmx_series *series)
{
    static const char *const departures[CMX_N_DEPARTURES] = {
        "strength_scale", "size_scale", "date_strength_scale", "date_size_scale"};
    if (series->growth == CMX_NO_CURVE || !series->followed)
        return json_null();

    json_t *object = json_object();
    cmx_put_text(&object, "curve", cmx_growth_names[series->growth]);
    for (int i = 0; i < CMX_N_GROWTH_VALUES; i++)
        if (cmx_has_growth_value(series, i))
            cmx_put_estimates(&object, cmx_growth_value_names[i], &series->values[i], 1);
    cmx_put_number(&object, "recruit_size", series->recruit_size);
    cmx_put_text(&object, "family", series->family->name);
    cmx_put_text(&object, "spread", cmx_spread_names[series->curve.spread]);
    cmx_put_number(&object, "loglik", series->loglik);
    for (int kind = 0; kind < CMX_N_DEPARTURES; kind++)
        cmx_put_number(&object, departures[kind], series->departure[kind]);
    cmx_put_number(&object, "dispersion", series->dispersion);
    cmx_put(&object, "known_ages", json_boolean(series->has_ages));
    cmx_put(&object, "converged", json_boolean(series->converged));
    cmx_put(&object, "warnings", cmx_json_notes(&series->warnings));
    return object;
}

static void put_tracking(json_t **results, const cmx_tracking *tracking)
{
    json_t *all = json_array();

    for (const cmx_series *s = tracking->series; s < tracking->series + tracking->n; s++) {
        json_t *series = json_object();

        cmx_put_text(&series, "name", s->name);
        cmx_put(&series, "growth", growth_json(s));
        cmx_push(&all, series);
    }
    cmx_put(results, "growth", tracking->n == 1 ? growth_json(tracking->series) : json_null());
    cmx_put(results, "series", all);
}

static json_t *test_json(cmx_test test)
{
    json_t *object = json_object();

    cmx_put_number(&object, "g2", test.g2);
    cmx_put_number(&object, "df", fmax(test.df, 0));
    cmx_put_number(&object, "correction", test.correction);
    cmx_put_number(&object, "p", cmx_test_p(test));
    return object;
}

static void put_together(json_t **results, const cmx_study *study)
{
    json_t *all = entry_json(study->dataset, study->together->task.entry),
           *comparison = test_json(study->comparison.shares);

    cmx_put_analysis(&all, study->together, NULL);
    cmx_put(&comparison, "means", test_json(study->comparison.means));
    cmx_put(results, "together", all);
    cmx_put(results, "comparison", comparison);
}

static json_t *draws_json(const cmx_draws *draws)
{
    json_t *rows = json_array();

    for (const cmx_mixture *m = draws->mixtures; m < draws->mixtures + draws->n; m++) {
        double row[CMX_N_QUANTITIES * CMX_MAX_COHORTS];

        for (int v = 0; v < CMX_N_QUANTITIES * m->k; v++)
            row[v] = cmx_cohort_value(&m->cohorts[v % m->k], (cmx_quantity)(v / m->k));
        cmx_push(&rows, cmx_json_numbers(row, CMX_N_QUANTITIES * m->k));
    }
    return rows;
}

static const cmx_series *series_of(const cmx_tracking *tracking, const cmx_analysis *a)
{
    for (size_t i = 0; tracking && i < tracking->n; i++)
        if (a < tracking->series[i].analyses + tracking->series[i].n)
            return &tracking->series[i];
    return NULL;
}

static json_t *sample_json(const cmx_results *results, size_t i)
{
    const cmx_analysis *a = results->study ? &results->study->analyses[i] : NULL;
    json_t *sample = entry_json(results->dataset, &results->dataset->entries[i]);

    if (!a)
        return sample;
    cmx_put_analysis(&sample, a, series_of(results->tracking, a));
    if (!results->for_saving || !cmx_is_fitted(a))
        return sample;

    /* Recounted draws no longer assign as the fit does. */
    if (a->findings.posterior && !a->findings.is_recounted) {
        json_t *posterior = json_incref(json_object_get(sample, "posterior"));

        cmx_put(&posterior, "draws", draws_json(&a->findings.draws));
        cmx_put(&sample, "posterior", posterior);
    }
    if (a->findings.key)
        cmx_put(&sample, "key", cmx_key_json(a));
    return sample;
}

json_t *cmx_sample_at(const cmx_results *results, size_t i)
{
    /* So many are kept, which spares ordinary runs from making any twice. */
    const size_t kept = 1000;
    json_t *samples = cmx_result(results, "samples");

    if (!results->state || !json_is_null(json_array_get(samples, i)))
        return json_array_get(samples, i);
    if (results->state->latest >= kept)
        json_array_set_new(samples, results->state->latest, json_null());
    results->state->latest = i;
    if (json_array_set_new(samples, i, sample_json(results, i)) == 0)
        return json_array_get(samples, i);
    results->state->failed = true;
    return NULL;
}

bool cmx_results_init(cmx_results *results, cmx_dataset *dataset, const cmx_read_options *options,
                      const cmx_study *study, const cmx_tracking *tracking)
{
    json_t *head = json_object(), *samples = json_array();

    cmx_put_number(&head, "format", CMX_FORMAT);
    cmx_put_text(&head, "program", "cohortmix " PACKAGE_VERSION);
    cmx_put(&head, "reading", reading_json(dataset, options));
    if (study)
        cmx_put(&head, "settings", cmx_settings_json(study->settings, options));
    for (size_t i = 0; i < dataset->n; i++)
        cmx_push(&samples, json_null());
    cmx_put(&head, "samples", samples);
    if (tracking)
        put_tracking(&head, tracking);
    if (study && study->together)
        put_together(&head, study);
    *results = (cmx_results){head,
                             dataset->n,
                             dataset->n_traits > 1,
                             dataset,
                             study,
                             tracking,
                             false,
                             calloc(1, sizeof *results->state)};
    return head && results->state;
}

cmx_results cmx_results_in(json_t *document)
{
    const json_t *samples = json_object_get(document, "samples");

    return (cmx_results){document, json_array_size(samples),
                         .is_multivariate =
                             json_is_array(json_object_get(json_array_get(samples, 0), "mean"))};
}

void cmx_results_free(cmx_results *results)
{
    json_decref(results->head);
    free(results->state);
}

void cmx_results_for_saving(cmx_results *results)
{
    results->for_saving = true;
    for (size_t i = 0; i < results->n; i++)
        if (results->study->analyses[i].findings.posterior ||
            results->study->analyses[i].findings.key)
            json_array_set_new(cmx_result(results, "samples"), i, json_null());
}

bool cmx_results_are_whole(const cmx_results *results)
{
    return !results->state || !results->state->failed;
}
