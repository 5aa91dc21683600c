/* A zip archive, through libzip. The library is loaded only when a workbook is opened: it brings
 * in a cryptography library, and loading that takes as long as a whole small fit. */
#ifndef CMX_READ_CELLS_ARCHIVE_H
#define CMX_READ_CELLS_ARCHIVE_H

#include "base/error.h"

#include <stdio.h>
#include <zip.h>

typedef struct {
    zip_t *zip;
    __typeof__(zip_stat) *stat;
    __typeof__(zip_fopen) *open;
    __typeof__(zip_fread) *read;
    __typeof__(zip_fclose) *close;
    __typeof__(zip_discard) *discard;
} cmx_archive;

/* Close the archive even after a failure. */
cmx_status cmx_archive_open(cmx_archive *archive, FILE *stream, const char *file, cmx_error *err);
void cmx_archive_close(cmx_archive *archive);

cmx_status cmx_damaged_workbook(const char *file, const char *detail, cmx_error *err);

#endif
