/* Building and reading JSON without a check at every step. */
#ifndef CMX_REPORT_JSON_H
#define CMX_REPORT_JSON_H

#include "base/notes.h"
#include "infer/estimate.h"

#include <jansson.h>

/* Each of these takes over `value`. If either argument is NULL, or memory runs out, both are
 * released and the container becomes NULL: a failure anywhere makes the whole document NULL. */
void cmx_put(json_t **object, const char *key, json_t *value);
void cmx_push(json_t **array, json_t *value);

/* null unless finite; whole numbers have no decimal point. */
json_t *cmx_json_number(double value);
json_t *cmx_json_numbers(const double *values, int n);
/* null for NULL; bytes that are not UTF-8 are replaced. */
json_t *cmx_json_text(const char *text);
json_t *cmx_json_notes(const cmx_notes *notes);

void cmx_put_number(json_t **object, const char *key, double value);
void cmx_put_text(json_t **object, const char *key, const char *text);

/* Sets NAME, NAME_se and NAME_interval: from one estimate, or as arrays if n is more than 1. */
void cmx_put_estimates(json_t **object, const char *name, const cmx_estimate *estimates, int n);

/* NaN, and "", for anything else. */
double cmx_number_of(const json_t *value);
double cmx_get_number(const json_t *object, const char *key);
const char *cmx_get_text(const json_t *object, const char *key);

/* Reads back what cmx_put_estimates wrote. `index` matters only for arrays. */
cmx_estimate cmx_get_estimate(const json_t *object, const char *name, size_t index);

/* Visits the items of the array at `key`. */
#define CMX_EACH(item, object, key)                                                                \
    for (size_t item##_index = 0;                                                                  \
         ((item) = json_array_get(json_object_get(object, key), item##_index)); item##_index++)

#endif
