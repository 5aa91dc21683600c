/* Numbers the different labels in a file: the samples' names, or the known groups. */
#ifndef CMX_READ_SAMPLES_NAMES_H
#define CMX_READ_SAMPLES_NAMES_H

#include "read/table/table.h"

#include <jansson.h>

/* Parts the columns within a key. */
#define CMX_KEY_SEPARATOR "\x1f"

/* Zeroed, it is empty. */
typedef struct {
    const char **keys; /* composed, in order of first appearance */
    size_t n;
    bool case_is_ignored;   /* by the caller, so it needs no note */
    json_t *index, *folded; /* from a spelling to its number */
} cmx_names;

/* The number of `key`, which is added if new. Spellings that differ only in Unicode composition
 * are one key; ones that differ only in letter case are two, with a note. */
cmx_status cmx_names_find(cmx_names *names, cmx_table *table, const char *key, uint32_t line,
                          size_t *number, cmx_error *err);

/* A key as it is shown: "North / 2021-05-13". */
const char *cmx_key_text(cmx_pool *pool, const char *key);

void cmx_names_free(cmx_names *names);

#endif
