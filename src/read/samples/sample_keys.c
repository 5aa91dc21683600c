#include "read/samples/sample_keys.h"

#include <stdio.h>
#include <string.h>

static void append_part(char *key, size_t *length, const char *part)
{
    const char *text = *part ? part : "(blank)";
    size_t room = CMX_LONGEST_KEY - 40 - *length, n = strlen(text) < room ? strlen(text) : room;

    if (*length > 0 && n < room)
        key[(*length)++] = *CMX_KEY_SEPARATOR;
    memcpy(key + *length, text, n);
    *length += n;
    key[*length] = '\0';
}

/* With `own`, the sample must be new to this walk, and a repeated name gets a number. */
static cmx_status find_sample(cmx_sample_keys *keys, uint32_t line, char *key, size_t length,
                              bool own, size_t *sample, cmx_error *err)
{
    if (length >= CMX_LONGEST_KEY - 40)
        return cmx_fail(
            err, CMX_ERR_INPUT,
            "%s, line %u: a sample's name is over %d bytes long. Is --by the right column?",
            keys->table->source.file, line, CMX_LONGEST_KEY - 40);

    cmx_status status = cmx_names_find(keys->names, keys->table, key, line, sample, err);
    for (int copy = 2; status == CMX_OK && own && *sample < keys->n_claimed; copy++) {
        snprintf(key + length, 40, " (%zu)", copy < 100 ? (size_t)copy : keys->n_claimed + 1);
        status = cmx_names_find(keys->names, keys->table, key, line, sample, err);
    }
    if (*sample >= keys->n_claimed)
        keys->n_claimed = *sample + 1;
    return status;
}

cmx_status cmx_find_samples(cmx_sample_keys *keys, const cmx_row *row, cmx_error *err)
{
    const cmx_roles *roles = keys->roles;
    char key[CMX_LONGEST_KEY];
    size_t length = 0;
    if (keys->has_samples && roles->by.n == 0 && !roles->row_is_sample)
        return CMX_OK;

    key[0] = '\0';
    for (size_t i = 0; i < roles->by.n; i++)
        append_part(key, &length, cmx_cell(row, roles->by.at[i]));
    if (roles->row_is_sample && length == 0)
        length = (size_t)snprintf(key, sizeof key, "line %u", row->line);
    if (keys->has_samples && !roles->row_is_sample && strcmp(key, keys->last_key) == 0)
        return CMX_OK;
    memcpy(keys->last_key, key, length + 1);
    keys->has_samples = true;
    if (roles->layout == CMX_LONG || roles->layout == CMX_TRANSPOSED)
        return find_sample(keys, row->line, key, length, roles->row_is_sample, keys->samples, err);

    cmx_status status = CMX_OK;
    for (size_t i = 0; i < roles->values.n && status == CMX_OK; i++) {
        size_t whole = length;

        const char *title = cmx_column_title(keys->table, roles->values.at[i]),
                   *tier = keys->table->has_tiers ? strstr(title, " / ") : NULL;

        if (tier)
            append_part(key, &whole,
                        cmx_pool_format(&keys->table->pool, "%.*s", (int)(tier - title), title));
        append_part(key, &whole, tier ? tier + 3 : title);
        status = find_sample(keys, row->line, key, whole, roles->by.n == 0, &keys->samples[i], err);
    }
    return status;
}
