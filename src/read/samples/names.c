#include "read/samples/names.h"

#include "base/text.h"

#include <string.h>

const char *cmx_key_text(cmx_pool *pool, const char *key)
{
    char *text = cmx_pool_alloc(pool, 3 * strlen(key) + 1, 1), *end = text;

    for (; text && *key; key++) {
        if (*key == *CMX_KEY_SEPARATOR)
            end = cmx_text_put(end, " / ", 3);
        else
            *end++ = *key;
    }
    return text ? text : "";
}

static bool remember(json_t *index, const char *spelling, size_t number)
{
    return json_object_set_new_nocheck(index, spelling, json_integer((json_int_t)number)) == 0;
}

static bool recall(const json_t *index, const char *spelling, size_t *number)
{
    const json_t *found = json_object_get(index, spelling);

    *number = (size_t)json_integer_value(found);
    return found != NULL;
}

static cmx_status add(cmx_names *names, cmx_table *table, const char *key, uint32_t line,
                      cmx_error *err)
{
    cmx_pool *pool = &table->pool;
    if (names->n == CMX_MAX_SAMPLES)
        return cmx_fail(err, CMX_ERR_INPUT,
                        "%s, line %u: more than %d different samples or labels. Does the column "
                        "hold a tag or a measurement?",
                        table->source.file, line, CMX_MAX_SAMPLES);

    const char **keys = cmx_pool_extend(pool, names->keys, names->n, sizeof *keys);
    if (!keys)
        return cmx_no_memory(err);
    names->keys = keys;

    const char *folded = cmx_text_folded(pool, key);
    size_t twin;
    if (!names->case_is_ignored && recall(names->folded, folded, &twin))
        cmx_note(&table->notes, pool,
                 "\"%s\" (line %u) and \"%s\" differ only in letter case, and are kept apart. If "
                 "they are the same, spell them alike.",
                 cmx_key_text(pool, key), line, cmx_key_text(pool, keys[twin]));
    if (!remember(names->folded, folded, names->n) || !remember(names->index, key, names->n))
        return cmx_no_memory(err);
    keys[names->n++] = key;
    return CMX_OK;
}

cmx_status cmx_names_find(cmx_names *names, cmx_table *table, const char *key, uint32_t line,
                          size_t *number, cmx_error *err)
{
    if (recall(names->index, key, number))
        return CMX_OK;
    if (!names->index) {
        names->index = json_object();
        names->folded = json_object();
    }

    cmx_status status = cmx_table_check_text(table, line, key, err);
    const char *composed = cmx_text_composed(&table->pool, key);
    if (status == CMX_OK && !recall(names->index, composed, number)) {
        *number = names->n;
        status = add(names, table, composed, line, err);
    }
    return status == CMX_OK && !remember(names->index, key, *number) ? cmx_no_memory(err) : status;
}

void cmx_names_free(cmx_names *names)
{
    json_decref(names->index);
    json_decref(names->folded);
    names->index = names->folded = NULL;
}
