/* A zip archive, through minizip. One part is open at a time. */
#ifndef CMX_READ_CELLS_ARCHIVE_H
#define CMX_READ_CELLS_ARCHIVE_H

#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct {
    void *zip; /* NULL when it is not open */
} cmx_archive;

/* Reads from `stream`, which stays the caller's. Close the archive even after a failure. */
cmx_status cmx_archive_open(cmx_archive *archive, FILE *stream, const char *file, cmx_error *err);
void cmx_archive_close(cmx_archive *archive);

/* Goes to a part, letter case aside, and gives the size that the archive states for it. */
bool cmx_archive_find(const cmx_archive *archive, const char *part, uint64_t *size);

/* Each is for the part that was found last. Reading gives a count of bytes, negative if the part is
 * damaged. Closing is false if all of it was read, and its checksum is wrong. */
bool cmx_part_open(const cmx_archive *archive);
int cmx_part_read(const cmx_archive *archive, void *buffer, unsigned room);
bool cmx_part_close(const cmx_archive *archive);

cmx_status cmx_damaged_workbook(const char *file, const char *detail, cmx_error *err);

#endif
