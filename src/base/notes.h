/* A list of sentences for the user, kept until the command line prints them. */
#ifndef CMX_BASE_NOTES_H
#define CMX_BASE_NOTES_H

#include "base/pool.h"

typedef struct {
    const char **lines;
    size_t n;
} cmx_notes;

/* Adds a line. Running out of memory marks the pool failed. */
void cmx_note(cmx_notes *notes, cmx_pool *pool, const char *format, ...) CMX_PRINTF(3, 4);

#endif
