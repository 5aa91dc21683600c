#include "read/cells/archive.h"

#include <dlfcn.h>
#include <unistd.h>

#define FUNCTION(name) (__extension__(__typeof__(name) *) dlsym(library, #name))

cmx_status cmx_damaged_workbook(const char *file, const char *detail, cmx_error *err)
{
    return cmx_fail(err, CMX_ERR_INPUT,
                    "%s is not a readable .xlsx workbook (%s). Open it in a spreadsheet program "
                    "and save it again as .xlsx or CSV.",
                    file, detail);
}

cmx_status cmx_archive_open(cmx_archive *archive, FILE *stream, const char *file, cmx_error *err)
{
    void *library = dlopen(CMX_LIBZIP, RTLD_LAZY);

    *archive = (cmx_archive){0};
    if (!library)
        return cmx_fail(err, CMX_ERR_SYSTEM,
                        "workbooks need libzip (%s). Install it, or save %s as CSV.", dlerror(),
                        file);

    int descriptor = dup(fileno(stream)), code = 0;
    *archive = (cmx_archive){FUNCTION(zip_fdopen)(descriptor, 0, &code),
                             FUNCTION(zip_stat),
                             FUNCTION(zip_fopen),
                             FUNCTION(zip_fread),
                             FUNCTION(zip_fclose),
                             FUNCTION(zip_discard)};
    if (archive->zip)
        return CMX_OK;
    close(descriptor);
    return cmx_damaged_workbook(file, "the archive is damaged", err);
}

void cmx_archive_close(cmx_archive *archive)
{
    if (archive->zip)
        archive->discard(archive->zip);
    archive->zip = NULL;
}
