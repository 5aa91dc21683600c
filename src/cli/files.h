/* Output files that appear whole or not at all. Each is written under a temporary name, and all
 * are moved into place together. An interrupt removes the temporary ones. */
#ifndef CMX_CLI_FILES_H
#define CMX_CLI_FILES_H

#include "base/error.h"

#include <stdbool.h>
#include <stdio.h>

/* `inputs` are files that must never be replaced; either may be NULL. */
void cmx_files_init(const char *input, const char *other_input);

/* Only a file that the user named may replace whatever has that name. */
typedef enum { CMX_NAMED, CMX_UNNAMED } cmx_naming;

/* Refuses, before any work, a path that is an input, that is the user's, or that cannot be written.
 */
cmx_status cmx_file_check(const char *path, cmx_naming naming, cmx_error *err);

/* Makes a folder and its parents. */
cmx_status cmx_make_folder(const char *path, cmx_error *err);

cmx_status cmx_file_open(const char *path, cmx_naming naming, FILE **stream, cmx_error *err);
cmx_status cmx_file_close(const char *path, FILE *stream, cmx_error *err);

bool cmx_file_is_pending(const char *path);

/* Removes a file if an earlier run left it so, and this one has not written it. */
void cmx_file_retire(const char *path);

/* Moves every file so far into place; or, after a failure, removes them all. Returns the final
 * status. */
cmx_status cmx_files_finish(cmx_status status, cmx_error *err);

#endif
