/* Which samples a row belongs to, from its --by cells and the titles of its columns. */
#ifndef CMX_READ_SAMPLES_SAMPLE_KEYS_H
#define CMX_READ_SAMPLES_SAMPLE_KEYS_H

#include "read/samples/names.h"
#include "read/samples/roles.h"

enum { CMX_LONGEST_KEY = 1000 };

/* For one walk through the rows. Start with only the first four set. */
typedef struct {
    cmx_table *table;
    const cmx_roles *roles;
    cmx_names *names;
    size_t *samples; /* of the last row: one for each of the roles' values, or one alone */

    char last_key[CMX_LONGEST_KEY];
    bool has_samples;
    size_t n_claimed; /* samples whose names are spoken for */
} cmx_sample_keys;

cmx_status cmx_find_samples(cmx_sample_keys *keys, const cmx_row *row, cmx_error *err);

#endif
