#include "cli/files.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct pending {
    struct pending *next;
    char path[PATH_MAX], temporary[PATH_MAX];
} pending;

/* The program's only mutable globals: a signal handler can reach nothing else. */
static pending *volatile newest;
static const char *inputs[2];

static const int stopping_signals[] = {SIGINT, SIGTERM, SIGHUP};

static void stop(int signal_number)
{
    for (const pending *file = newest; file; file = file->next)
        unlink(file->temporary);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void cmx_files_init(const char *input, const char *other_input)
{
    inputs[0] = input && strcmp(input, "-") == 0 ? "/dev/stdin" : input;
    inputs[1] = other_input;
    /* A closed pipe or a size limit then shows as a failed write, and the other outputs survive. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < sizeof stopping_signals / sizeof *stopping_signals; i++)
        if (signal(stopping_signals[i], stop) == SIG_IGN)
            signal(stopping_signals[i], SIG_IGN);
}

static cmx_status cannot_write(const char *path, int problem, cmx_error *err)
{
    return cmx_fail(err, CMX_ERR_SYSTEM, "cannot write %s: %s", path, strerror(problem));
}

cmx_status cmx_file_check(const char *path, cmx_error *err)
{
    struct stat target, input;
    bool exists = stat(path, &target) == 0;
    char folder[PATH_MAX];

    for (int i = 0; exists && i < 2; i++)
        if (inputs[i] && stat(inputs[i], &input) == 0 && input.st_dev == target.st_dev &&
            input.st_ino == target.st_ino)
            return cmx_fail(
                err, CMX_ERR_INPUT,
                "%s is the input, and would be overwritten. Write to another name or folder.",
                path);
    if (exists && !S_ISREG(target.st_mode))
        return cmx_fail(err, CMX_ERR_SYSTEM,
                        "cannot write %s: it is a folder or a device, and not a file.", path);
    if (snprintf(folder, sizeof folder, "%s", path) + 32 > PATH_MAX)
        return cannot_write(path, ENAMETOOLONG, err);
    if (access(dirname(folder), W_OK | X_OK) != 0 || (exists && access(path, W_OK) != 0))
        return cannot_write(path, errno, err);
    return CMX_OK;
}

cmx_status cmx_make_folder(const char *path, cmx_error *err)
{
    char part[PATH_MAX];

    for (size_t end = 1; end <= strlen(path) && end < sizeof part; end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        *(char *)mempcpy(part, path, end) = '\0';
        if (mkdir(part, 0777) != 0 && errno != EEXIST)
            return cmx_fail(err, CMX_ERR_SYSTEM, "cannot make the folder %s: %s", part,
                            strerror(errno));
    }
    return CMX_OK;
}

bool cmx_file_is_pending(const char *path)
{
    char real[PATH_MAX];

    for (const pending *file = newest; file; file = file->next)
        if (strcmp(file->path, realpath(path, real) ? real : path) == 0)
            return true;
    return false;
}

cmx_status cmx_file_open(const char *path, FILE **stream, cmx_error *err)
{
    static unsigned opened;
    cmx_status status = cmx_file_check(path, err);
    if (status != CMX_OK)
        return status;
    if (cmx_file_is_pending(path))
        return cmx_fail(err, CMX_ERR_USAGE, "two outputs are both named %s.", path);

    pending *file = malloc(sizeof *file);
    if (!file)
        return cmx_no_memory(err);
    /* Writing through a link keeps the link. */
    if (!realpath(path, file->path))
        snprintf(file->path, sizeof file->path, "%s", path);
    const char *slash = strrchr(file->path, '/');
    snprintf(file->temporary, sizeof file->temporary, "%.*s.cohortmix-%ld-%u",
             slash ? (int)(slash + 1 - file->path) : 0, file->path, (long)getpid(), opened++);
    file->next = newest;
    newest = file;
    *stream = fopen(file->temporary, "wxe");
    return *stream ? CMX_OK : cannot_write(path, errno, err);
}

cmx_status cmx_file_close(const char *path, FILE *stream, cmx_error *err)
{
    bool failed = ferror(stream);

    return fclose(stream) != 0 || failed ? cannot_write(path, errno, err) : CMX_OK;
}

cmx_status cmx_files_finish(cmx_status status, cmx_error *err)
{
    /* The renames take no time, and an interrupt among them would mix old files with new. */
    for (size_t i = 0; newest && i < sizeof stopping_signals / sizeof *stopping_signals; i++)
        signal(stopping_signals[i], SIG_IGN);
    while (newest) {
        pending *file = newest;

        if (status == CMX_OK && rename(file->temporary, file->path) != 0)
            status = cannot_write(file->path, errno, err);
        if (status != CMX_OK)
            unlink(file->temporary);
        newest = file->next;
        free(file);
    }
    return status;
}
