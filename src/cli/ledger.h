/* Which files an earlier run wrote. Each folder that gets files the user did not name has a hidden
 * list of them, with their sizes and checksums. A file that was edited since is the user's own. */
#ifndef CMX_CLI_LEDGER_H
#define CMX_CLI_LEDGER_H

#include <jansson.h>

#include "base/pool.h"

#define CMX_LEDGER_NAME ".cohortmix-files"

/* Zeroed, it has no folder yet. It turns to the folder of each path that it is given. */
typedef struct {
    const char *path;
    json_t *files;
    bool is_changed;
    int cause; /* the errno of a list that could not be saved; or 0 */
    cmx_pool pool;
} cmx_ledger;

bool cmx_ledger_has(cmx_ledger *ledger, const char *path);

/* Lists a file as it is now. False, with errno set, if that fails. */
bool cmx_ledger_add(cmx_ledger *ledger, const char *path);

/* False if this folder's list, or an earlier one's, could not be saved. */
bool cmx_ledger_save(cmx_ledger *ledger);

void cmx_ledger_free(cmx_ledger *ledger);

#endif
