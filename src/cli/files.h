/* Output files that appear whole or not at all. Each is written under a temporary name, and all
 * are moved into place together. An interrupt removes the temporary ones. */
#ifndef CMX_CLI_FILES_H
#define CMX_CLI_FILES_H

#include "base/error.h"

#include <stdbool.h>
#include <stdio.h>

/* `inputs` are files that must never be replaced; either may be NULL. */
void cmx_files_init(const char *input, const char *other_input);

/* Refuses, before any work, a path that is an input or that cannot be written. */
cmx_status cmx_file_check(const char *path, cmx_error *err);

/* Makes a folder and its parents. */
cmx_status cmx_make_folder(const char *path, cmx_error *err);

cmx_status cmx_file_open(const char *path, FILE **stream, cmx_error *err);
cmx_status cmx_file_close(const char *path, FILE *stream, cmx_error *err);

bool cmx_file_is_pending(const char *path);

/* Moves every file into place; or, after a failure, removes them all. Returns the final status. */
cmx_status cmx_files_finish(cmx_status status, cmx_error *err);

#endif
