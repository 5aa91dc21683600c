#include "report/tables.h"

#include "analysis/series.h"
#include "base/text.h"
#include "report/csv_out.h"
#include "report/json.h"
#include "report/remarks.h"
#include "report/wording.h"

#include <math.h>
#include <string.h>

static bool is_all_ascii(const cmx_results *results)
{
    const json_t *item, *cohort;
    bool ascii = true;

    CMX_EACH (item, cmx_result(results, "reading"), "columns")
        ascii &= cmx_text_is_ascii(json_string_value(item));
    CMX_EACH (item, cmx_result(results, "reading"), "by")
        ascii &= cmx_text_is_ascii(json_string_value(item));
    CMX_EACH_SAMPLE (item, results) {
        ascii &= cmx_text_is_ascii(cmx_get_text(item, "name"));
        CMX_EACH (cohort, item, "cohorts")
            ascii &= cmx_text_is_ascii(cmx_get_text(cohort, "label"));
    }
    return ascii;
}

static cmx_csv start_table(FILE *out, const cmx_results *results)
{
    cmx_csv csv = {.out = out};

    if (!is_all_ascii(results))
        cmx_csv_mark_unicode(&csv);
    return csv;
}

static void write_value(cmx_csv *csv, const json_t *value)
{
    if (json_is_boolean(value))
        cmx_csv_raw(csv, json_is_true(value) ? "TRUE" : "FALSE");
    else if (json_is_string(value))
        cmx_csv_text(csv, json_string_value(value));
    else
        cmx_csv_number(csv, cmx_number_of(value));
}

/* Writes the values of keys listed with commas, which is also how a header names them. */
static void write_values(cmx_csv *csv, const json_t *object, const char *keys)
{
    while (*keys) {
        size_t length = strcspn(keys, ",");

        write_value(csv, json_object_getn(object, keys, length));
        keys += length + (keys[length] == ',');
    }
}

static void write_estimate(cmx_csv *csv, cmx_estimate e)
{
    cmx_csv_number(csv, e.value);
    cmx_csv_number(csv, e.se);
    cmx_csv_number(csv, e.lower);
    cmx_csv_number(csv, e.upper);
}

/* Ends the header with a column for each of --by, whose names give way to the table's own. */
static void end_header(cmx_csv *csv, const cmx_results *results, cmx_pool *pool, const char *own)
{
    const char *marked = cmx_pool_format(pool, ",%s,", own);
    const json_t *by;

    cmx_csv_raw(csv, own);
    CMX_EACH (by, cmx_result(results, "reading"), "by") {
        const char *name = json_string_value(by);

        cmx_csv_text(csv, strstr(marked, cmx_pool_format(pool, ",%s,", name))
                              ? cmx_pool_format(pool, "%s_2", name)
                              : name);
    }
    cmx_csv_end_row(csv);
}

static void end_row(cmx_csv *csv, const cmx_results *results, const json_t *sample)
{
    for (size_t i = 0; i < json_array_size(json_object_get(cmx_result(results, "reading"), "by"));
         i++)
        write_value(csv, json_array_get(json_object_get(sample, "by"), i));
    cmx_csv_end_row(csv);
}

static bool finish(cmx_pool *pool)
{
    bool whole = !pool->failed;

    cmx_pool_free(pool);
    return whole;
}

/* Sample i; the one after the last is that of them all together, if there is one. */
static const json_t *sample_or_all(const cmx_results *results, size_t i)
{
    return i == results->n ? cmx_result(results, "together") : cmx_sample_at(results, i);
}

static void write_cohort(cmx_csv *csv, const json_t *sample, size_t j, const json_t *traits,
                         size_t t, const char *extras)
{
    const json_t *cohort = json_array_get(json_object_get(sample, "cohorts"), j);

    write_values(csv, sample, "name,status");
    cmx_csv_number(csv, cohort ? (double)j + 1 : NAN);
    if (traits)
        write_value(csv, json_array_get(traits, t));
    for (int q = 0; q < CMX_N_QUANTITIES; q++)
        write_estimate(csv, cmx_get_estimate(cohort, cmx_quantity_names[q], t));
    write_values(csv, cohort, extras);
    write_values(csv, json_object_get(sample, "model"), "family,spread");
    if (!traits)
        write_values(csv, cohort, "reliability,lumped");

    cmx_estimate count = cmx_get_estimate(cohort, "count", 0);

    cmx_csv_number(csv, count.se);
    cmx_csv_number(csv, count.lower);
    cmx_csv_number(csv, count.upper);
}

bool cmx_write_cohorts(FILE *out, const cmx_results *results)
{
    cmx_pool pool = {0};
    cmx_csv csv = start_table(out, results);
    const json_t *traits = results->is_multivariate
                               ? json_object_get(cmx_result(results, "reading"), "columns")
                               : NULL;
    const char *extras = cmx_result(results, "series")
                             ? "count,sample_share,separation,id,growth,days,age"
                         : traits ? "count,sample_share,separation,label"
                                  : "count,sample_share,separation,misassigned,label";
    const json_t *sample;

    const char *header = traits ? "sample,status,cohort,trait" : "sample,status,cohort";
    const char *known =
        *cmx_get_text(cmx_result(results, "settings"), "known") && !cmx_result(results, "series")
            ? "known,age"
            : "";

    for (int q = 0; q < CMX_N_QUANTITIES; q++) {
        const char *name = cmx_quantity_names[q];

        header =
            cmx_pool_format(&pool, "%s,%s,%s_se,%s_lower,%s_upper", header, name, name, name, name);
    }
    end_header(&csv, results, &pool,
               cmx_pool_format(&pool, "%s,%s,family,spread%s,count_se,count_lower,count_upper%s%s",
                               header, extras, traits ? "" : ",reliability,lumped",
                               *known ? "," : "", known));
    CMX_EACH_SAMPLE (sample, results) {
        size_t k = json_array_size(json_object_get(sample, "cohorts")),
               d = traits && k ? json_array_size(traits) : 1;

        for (size_t row = 0; row < (k ? k * d : 1); row++) {
            write_cohort(&csv, sample, row / d, traits, row % d, extras);
            write_values(&csv, json_array_get(json_object_get(sample, "cohorts"), row / d), known);
            end_row(&csv, results, sample);
        }
    }
    return finish(&pool);
}

bool cmx_write_models(FILE *out, const cmx_results *results)
{
    const char *const keys = "family,spread,k,loglik,df,bic,aic,icl,converged,flaw";
    const char *criterion = cmx_get_text(cmx_result(results, "settings"), "criterion");
    cmx_csv csv = start_table(out, results);
    cmx_pool pool = {0};
    const json_t *sample, *candidate;

    end_header(&csv, results, &pool, cmx_pool_format(&pool, "sample,%s,distance,chosen", keys));
    for (size_t i = 0; (sample = sample_or_all(results, i)); i++)
        CMX_EACH (candidate, cmx_result(results, "together") && i < results->n ? NULL : sample,
                  "candidates") {
            const json_t *model = json_object_get(sample, "model");

            write_values(&csv, sample, "name");
            write_values(&csv, candidate, keys);
            cmx_csv_number(&csv,
                           cmx_get_number(candidate, criterion) - cmx_get_number(model, criterion));
            write_value(&csv, json_boolean(json_equal(candidate, model)));
            end_row(&csv, results, sample);
        }
    return finish(&pool);
}

bool cmx_write_cutoffs(FILE *out, const cmx_results *results)
{
    cmx_csv csv = start_table(out, results);
    cmx_pool pool = {0};
    const json_t *sample, *cutoff;

    end_header(&csv, results, &pool, "sample,below,above,size,size_se,size_lower,size_upper");
    CMX_EACH_SAMPLE (sample, results)
        CMX_EACH (cutoff, sample, "cutoffs") {
            write_values(&csv, sample, "name");
            cmx_csv_text(
                &csv, cmx_cohort_key(&pool, sample, (size_t)cmx_get_number(cutoff, "below") - 1));
            cmx_csv_text(
                &csv, cmx_cohort_key(&pool, sample, (size_t)cmx_get_number(cutoff, "above") - 1));
            write_estimate(&csv, cmx_get_estimate(cutoff, "size", 0));
            end_row(&csv, results, sample);
        }
    return finish(&pool);
}

bool cmx_write_key(FILE *out, const cmx_results *results)
{
    const char *const keys = "size,lower,upper,count,aged";
    cmx_csv csv = start_table(out, results);
    cmx_pool pool = {0};
    const json_t *sample, *row, *chance;

    end_header(&csv, results, &pool, cmx_pool_format(&pool, "sample,%s,age,probability", keys));
    CMX_EACH_SAMPLE (sample, results)
        CMX_EACH (row, sample, "key")
            CMX_EACH (chance, row, "chances") {
                write_values(&csv, sample, "name");
                write_values(&csv, row, keys);
                cmx_csv_text(&csv, cmx_cohort_key(&pool, sample, chance_index));
                cmx_csv_number(&csv, rint(1e8 * cmx_number_of(chance)) / 1e8);
                end_row(&csv, results, sample);
            }
    return finish(&pool);
}

bool cmx_write_remarks(FILE *out, const cmx_results *results)
{
    cmx_pool pool = {0};
    cmx_csv csv = start_table(out, results);
    const json_t *sample, *text;

    end_header(&csv, results, &pool, "sample,kind,code,text");
    for (size_t i = 0; (sample = sample_or_all(results, i)); i++)
        for (const cmx_remark_kind *kind = cmx_remark_kinds; kind < cmx_remark_kinds + 2; kind++)
            CMX_EACH (text, sample, kind->texts) {
                write_values(&csv, sample, "name");
                cmx_csv_text(&csv, kind->name);
                write_value(&csv, json_array_get(json_object_get(sample, kind->codes), text_index));
                write_value(&csv, text);
                end_row(&csv, results, sample);
            }
    return finish(&pool);
}

bool cmx_write_growth(FILE *out, const cmx_results *results)
{
    cmx_csv csv = start_table(out, results);
    const json_t *series;

    fputs("series,parameter,estimate,se,lower,upper\n", out);
    CMX_EACH (series, results->head, "series")
        for (int i = 0; i < CMX_N_GROWTH_VALUES; i++) {
            const json_t *growth = json_object_get(series, "growth");
            if (!json_object_get(growth, cmx_growth_value_names[i]))
                continue;

            write_values(&csv, series, "name");
            cmx_csv_text(&csv, cmx_growth_value_names[i]);
            write_estimate(&csv, cmx_get_estimate(growth, cmx_growth_value_names[i], 0));
            cmx_csv_end_row(&csv);
        }
    return true;
}

static const double *draws_named(const cmx_posterior *posterior, const char *name)
{
    for (int p = 0; p < posterior->n_parameters; p++)
        if (strcmp(posterior->parameters[p].name, name) == 0)
            return posterior->parameters[p].draws;
    return NULL;
}

static void write_sample_draws(cmx_csv *csv, const cmx_analysis *a, json_t *names,
                               const double **columns)
{
    const cmx_posterior *posterior = a->findings.posterior;
    size_t n = 0;

    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at))
        columns[n++] = draws_named(posterior, json_object_iter_key(at));
    for (size_t i = 0; i < (size_t)posterior->chains * posterior->length; i++) {
        cmx_csv_text(csv, a->task.entry->name);
        fprintf(csv->out, ",%zu,%zu", i / posterior->length + 1, i % posterior->length + 1);
        for (size_t c = 0; c < n; c++)
            cmx_csv_number(csv, columns[c] ? columns[c][i] : NAN);
        cmx_csv_end_row(csv);
    }
}

bool cmx_write_draws(FILE *out, const cmx_study *study)
{
    /* Samples may differ in their parameters, so the columns are all that any has. */
    json_t *names = json_object();
    const cmx_analysis *end = study->analyses + study->n;
    const double *columns[CMX_MAX_TARGETS + 2 * CMX_MAX_COHORTS];
    cmx_csv csv = {.out = out};
    bool ascii = true;

    for (const cmx_analysis *a = study->analyses; a < end; a++)
        for (int p = 0; cmx_is_fitted(a) && p < a->findings.posterior->n_parameters; p++) {
            cmx_put(&names, a->findings.posterior->parameters[p].name, json_null());
            ascii &= cmx_text_is_ascii(a->task.entry->name);
        }
    if (!names)
        return false;

    if (!ascii)
        cmx_csv_mark_unicode(&csv);
    cmx_csv_raw(&csv, "sample,chain,draw");
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at))
        cmx_csv_raw(&csv, json_object_iter_key(at));
    cmx_csv_end_row(&csv);
    for (const cmx_analysis *a = study->analyses; a < end; a++)
        if (cmx_is_fitted(a))
            write_sample_draws(&csv, a, names, columns);
    json_decref(names);
    return true;
}
