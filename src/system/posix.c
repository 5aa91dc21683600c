#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "system/system.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static bool look_up(const char *path, struct stat *file)
{
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, file) : stat(path, file)) == 0;
}

static bool are_one(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

cmx_file_kind cmx_kind_of_file(const char *path)
{
    struct stat file;

    if (!look_up(path, &file))
        return CMX_NO_FILE;
    if (S_ISDIR(file.st_mode))
        return CMX_FOLDER;
    return S_ISREG(file.st_mode) ? CMX_PLAIN_FILE : CMX_DEVICE;
}

bool cmx_is_same_file(const char *path, const char *other)
{
    struct stat a, b;

    return look_up(path, &a) && look_up(other, &b) && are_one(&a, &b);
}

bool cmx_may_write(const char *path)
{
    return access(path, cmx_kind_of_file(path) == CMX_FOLDER ? W_OK | X_OK : W_OK) == 0;
}

char *cmx_resolve_path(const char *path)
{
    return realpath(path, NULL);
}

size_t cmx_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? (size_t)(slash + 1 - path) : 0;
}

bool cmx_is_separator(char c)
{
    return c == '/';
}

bool cmx_create_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

FILE *cmx_create_file(const char *path)
{
    return fopen(path, "wbx");
}

FILE *cmx_scratch_file(void)
{
    return tmpfile();
}

bool cmx_replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

void cmx_remove_file(const char *path)
{
    unlink(path);
}

unsigned long cmx_process_number(void)
{
    return (unsigned long)getpid();
}

void cmx_prepare_streams(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool cmx_errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

bool cmx_errors_go_with_output(void)
{
    struct stat output, errors;

    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
           are_one(&output, &errors);
}

void cmx_on_stop(void (*handler)(int))
{
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};

    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++)
        if (signal(stops[i], handler) == SIG_IGN)
            signal(stops[i], SIG_IGN);
}

/* Returns 0 or an errno. Naming the script as a file makes gnuplot stop at an error, where on a
 * pipe it would go on. */
static int spawn_gnuplot(FILE *const streams[3], pid_t *child)
{
    char program[] = "gnuplot", no_settings[] = "-d", script[] = "/dev/stdin";
    posix_spawn_file_actions_t actions;
    int problem = posix_spawn_file_actions_init(&actions);

    if (problem)
        return problem;
    for (int i = 0; i < 3 && !problem; i++)
        problem = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    if (!problem)
        problem = posix_spawnp(child, program, &actions, NULL,
                               (char *[]){program, no_settings, script, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

bool cmx_run_gnuplot(const char *script, size_t length, FILE *output, FILE *messages,
                     bool *succeeded)
{
    FILE *input = tmpfile();
    pid_t child = 0;
    int problem, status = -1;

    if (!input)
        return false;
    if (fwrite(script, 1, length, input) != length || fseek(input, 0, SEEK_SET) != 0)
        problem = errno;
    else
        problem = spawn_gnuplot((FILE *[]){input, output, messages}, &child);
    if (!problem && waitpid(child, &status, 0) < 0)
        problem = errno;
    fclose(input);
    *succeeded = status == 0;
    errno = problem;
    return !problem;
}
