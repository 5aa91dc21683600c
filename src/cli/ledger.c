#include "cli/ledger.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <zlib.h>

#include "system/system.h"

/* NULL if the file cannot be read. */
static json_t *fingerprint(const char *path)
{
    FILE *stream = fopen(path, "rb");
    unsigned char chunk[1 << 14];
    unsigned long checksum = 0;
    uint64_t size = 0;

    if (!stream)
        return NULL;
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, stream)) > 0; size += length)
        checksum = crc32(checksum, chunk, (unsigned)length);
    fclose(stream);
    return json_sprintf("%.0f %08lx", (double)size, checksum);
}

bool cmx_ledger_save(cmx_ledger *ledger)
{
    if (!ledger->is_changed)
        return !ledger->cause;

    const char *draft =
        cmx_pool_format(&ledger->pool, "%s-%lu", ledger->path, cmx_process_number());

    ledger->is_changed = false;
    errno = ENOMEM;
    if (ledger->pool.failed ||
        json_dump_file(ledger->files, draft, JSON_INDENT(1) | JSON_SORT_KEYS) != 0 ||
        !cmx_replace_file(draft, ledger->path)) {
        ledger->cause = errno;
        cmx_remove_file(draft);
    }
    return !ledger->cause;
}

/* Returns the file's name within its folder. */
static const char *turn_to(cmx_ledger *ledger, const char *path)
{
    const char *own =
        cmx_pool_format(&ledger->pool, "%.*s" CMX_LEDGER_NAME, (int)cmx_folder_length(path), path);

    if (!ledger->path || strcmp(own, ledger->path) != 0) {
        cmx_ledger_save(ledger);
        json_decref(ledger->files);
        ledger->path = own;
        ledger->files = json_load_file(own, 0, NULL);
        if (!ledger->files)
            ledger->files = json_object();
    }
    return path + cmx_folder_length(path);
}

bool cmx_ledger_has(cmx_ledger *ledger, const char *path)
{
    const char *name = turn_to(ledger, path);
    json_t *listed = json_object_get(ledger->files, name),
           *found = listed ? fingerprint(path) : NULL;
    bool same = json_equal(listed, found);

    json_decref(found);
    return same;
}

bool cmx_ledger_add(cmx_ledger *ledger, const char *path)
{
    const char *name = turn_to(ledger, path);

    ledger->is_changed = true;
    errno = ENOMEM;
    return !ledger->pool.failed && json_object_set_new(ledger->files, name, fingerprint(path)) == 0;
}

void cmx_ledger_free(cmx_ledger *ledger)
{
    json_decref(ledger->files);
    cmx_pool_free(&ledger->pool);
    *ledger = (cmx_ledger){0};
}
