#include "report/json.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>

enum { LONGEST_KEY = 40 };

static void abandon(json_t **container)
{
    json_decref(*container);
    *container = NULL;
}

void cmx_put(json_t **object, const char *key, json_t *value)
{
    if (json_object_set_new_nocheck(*object, key, value) != 0)
        abandon(object);
}

void cmx_push(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0)
        abandon(array);
}

json_t *cmx_json_number(double value)
{
    if (!isfinite(value))
        return json_null();
    return value == rint(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                      : json_real(value);
}

json_t *cmx_json_numbers(const double *values, int n)
{
    json_t *array = json_array();

    for (int i = 0; i < n; i++)
        cmx_push(&array, cmx_json_number(values[i]));
    return array;
}

json_t *cmx_json_text(const char *text)
{
    json_t *string = text ? json_string(text) : json_null();

    if (!string && !cmx_text_is_utf8(text)) {
        cmx_pool scratch = {0};

        const char *clean = cmx_text_printable(&scratch, text);

        string = scratch.failed ? NULL : json_string(clean);
        cmx_pool_free(&scratch);
    }
    return string;
}

json_t *cmx_json_notes(const cmx_notes *notes)
{
    json_t *array = json_array();

    for (size_t i = 0; i < notes->n; i++)
        cmx_push(&array, cmx_json_text(notes->lines[i]));
    return array;
}

void cmx_put_number(json_t **object, const char *key, double value)
{
    cmx_put(object, key, cmx_json_number(value));
}

void cmx_put_text(json_t **object, const char *key, const char *text)
{
    cmx_put(object, key, cmx_json_text(text));
}

typedef enum { VALUE, ERROR, INTERVAL, N_PARTS } part;

static const char *key_of(const char *name, part which, char key[LONGEST_KEY])
{
    static const char *const suffixes[N_PARTS] = {"", "_se", "_interval"};

    snprintf(key, LONGEST_KEY, "%s%s", name, suffixes[which]);
    return key;
}

static json_t *part_of(const cmx_estimate *e, part which)
{
    if (which != INTERVAL)
        return cmx_json_number(which == VALUE ? e->value : e->se);
    return isnan(e->lower + e->upper) ? json_null()
                                      : cmx_json_numbers((double[]){e->lower, e->upper}, 2);
}

void cmx_put_estimates(json_t **object, const char *name, const cmx_estimate *estimates, int n)
{
    for (part which = 0; which < N_PARTS; which++) {
        char key[LONGEST_KEY];
        json_t *value = n > 1 ? json_array() : part_of(estimates, which);

        for (int i = 0; n > 1 && i < n; i++)
            cmx_push(&value, part_of(&estimates[i], which));
        cmx_put(object, key_of(name, which, key), value);
    }
}

double cmx_number_of(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

double cmx_get_number(const json_t *object, const char *key)
{
    return cmx_number_of(json_object_get(object, key));
}

const char *cmx_get_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text ? text : "";
}

cmx_estimate cmx_get_estimate(const json_t *object, const char *name, size_t index)
{
    bool is_list = json_is_array(json_object_get(object, name));
    const json_t *parts[N_PARTS];

    for (part which = 0; which < N_PARTS; which++) {
        char key[LONGEST_KEY];

        parts[which] = json_object_get(object, key_of(name, which, key));
        if (is_list)
            parts[which] = json_array_get(parts[which], index);
    }
    return (cmx_estimate){cmx_number_of(parts[VALUE]), cmx_number_of(parts[ERROR]),
                          cmx_number_of(json_array_get(parts[INTERVAL], 0)),
                          cmx_number_of(json_array_get(parts[INTERVAL], 1))};
}
