#include "read/cells/archive.h"

#include <minizip/unzip.h>

enum { ANY_CASE = 2 };

cmx_status cmx_damaged_workbook(const char *file, const char *detail, cmx_error *err)
{
    return cmx_fail(err, CMX_ERR_INPUT,
                    "%s is not a readable .xlsx workbook (%s). Open it in a spreadsheet program "
                    "and save it again as .xlsx or CSV.",
                    file, detail);
}

static voidpf lend_stream(voidpf stream, const void *name, int mode)
{
    (void)name;
    (void)mode;
    return stream;
}

static int keep_stream(voidpf unused, voidpf stream)
{
    (void)unused;
    (void)stream;
    return 0;
}

cmx_status cmx_archive_open(cmx_archive *archive, FILE *stream, const char *file, cmx_error *err)
{
    zlib_filefunc64_def functions;

    fill_fopen64_filefunc(&functions);
    functions.zopen64_file = lend_stream;
    functions.zclose_file = keep_stream;
    functions.opaque = stream;
    archive->zip = unzOpen2_64(file, &functions);
    return archive->zip ? CMX_OK : cmx_damaged_workbook(file, "the archive is damaged", err);
}

void cmx_archive_close(cmx_archive *archive)
{
    if (archive->zip)
        unzClose(archive->zip);
    archive->zip = NULL;
}

bool cmx_archive_find(const cmx_archive *archive, const char *part, uint64_t *size)
{
    unz_file_info64 about;

    if (unzLocateFile(archive->zip, part, ANY_CASE) != UNZ_OK ||
        unzGetCurrentFileInfo64(archive->zip, &about, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK)
        return false;
    *size = about.uncompressed_size;
    return true;
}

bool cmx_part_open(const cmx_archive *archive)
{
    return unzOpenCurrentFile(archive->zip) == UNZ_OK;
}

int cmx_part_read(const cmx_archive *archive, void *buffer, unsigned room)
{
    return unzReadCurrentFile(archive->zip, buffer, room);
}

bool cmx_part_close(const cmx_archive *archive)
{
    return unzCloseCurrentFile(archive->zip) == UNZ_OK;
}
