#include "plot/render.h"

#include <arpa/inet.h>
#include <errno.h>
#include <math.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

enum { SCRIPT, PICTURE, MESSAGES, N_STREAMS }; /* as gnuplot's descriptors 0, 1 and 2 */

/* Returns 0 or an errno. No shell is involved, and -d keeps the user's start-up file out. Naming
 * the script as a file makes gnuplot stop at an error, where on a pipe it would go on. */
static int run_gnuplot(FILE *const *streams, int *exit_status)
{
    char program[] = "gnuplot", no_settings[] = "-d", script[] = "/dev/stdin";
    posix_spawn_file_actions_t actions;
    pid_t child;
    int problem = posix_spawn_file_actions_init(&actions);
    if (problem)
        return problem;

    for (int i = 0; i < N_STREAMS && !problem; i++)
        problem = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    if (!problem)
        problem = posix_spawnp(&child, program, &actions, NULL,
                               (char *[]){program, no_settings, script, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    return problem ? problem : waitpid(child, exit_status, 0) < 0 ? errno : 0;
}

/* The bytes are followed by a NUL. */
static bool slurp(FILE *stream, cmx_bytes *content)
{
    long length = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;

    rewind(stream);
    content->bytes = length < 0 ? NULL : calloc((size_t)length + 1, 1);
    content->length = content->bytes ? fread(content->bytes, 1, (size_t)length, stream) : 0;
    return content->bytes != NULL;
}

/* gnuplot reports success even on a full disk. */
static bool is_whole(const cmx_bytes *picture, cmx_format format)
{
    static const char *const endings[CMX_N_FORMATS] = {"%%EOF", "</svg>", "IEND", "%%EOF"};
    const size_t tail = 64;

    return picture->length > tail && memmem(picture->bytes + picture->length - tail, tail,
                                            endings[format], strlen(endings[format]));
}

static bool replace_bytes(cmx_bytes *picture, size_t at, size_t removed, const void *added,
                          size_t length)
{
    char *bytes = malloc(picture->length - removed + length);
    if (!bytes)
        return false;

    memcpy(mempcpy(mempcpy(bytes, picture->bytes, at), added, length),
           picture->bytes + at + removed, picture->length - at - removed);
    free(picture->bytes);
    *picture = (cmx_bytes){bytes, picture->length - removed + length};
    return true;
}

/* Adds a pHYs chunk after the signature and the header chunk, which take 33 bytes. */
static bool record_dpi(cmx_bytes *picture, long dpi)
{
    unsigned char chunk[21] = {0, 0, 0, 9, 'p', 'H', 'Y', 's', [16] = 1};
    uint32_t per_metre = htonl((uint32_t)lrint((double)dpi / 0.0254));

    memcpy(chunk + 8, &per_metre, 4);
    memcpy(chunk + 12, &per_metre, 4);
    uint32_t check = htonl((uint32_t)crc32(0, chunk + 4, 13));
    memcpy(chunk + 17, &check, 4);
    return replace_bytes(picture, 33, 0, chunk, sizeof chunk);
}

static double setting_of(const cmx_bytes *script, const char *assignment)
{
    return strtod(strstr(script->bytes, assignment) + strlen(assignment), NULL);
}

static bool size_in_mm(cmx_bytes *picture, const cmx_bytes *script)
{
    const char *root = strstr(picture->bytes, "<svg"), *from = root ? strstr(root, "width=") : NULL;
    const char *to = from ? strstr(from, "viewBox") : NULL;
    char size[80];
    int length =
        snprintf(size, sizeof size, "width=\"%gmm\" height=\"%gmm\" ",
                 setting_of(script, "\nwidth_mm = "), setting_of(script, "\nheight_mm = "));

    return !to || replace_bytes(picture, (size_t)(from - picture->bytes), (size_t)(to - from), size,
                                (size_t)length);
}

static cmx_status report_failure(FILE *messages, cmx_error *err)
{
    cmx_bytes said = {0};

    slurp(messages, &said);
    while (said.length > 0 && said.bytes[said.length - 1] == '\n')
        said.bytes[--said.length] = '\0';
    const char *last_line = said.length > 0 ? strrchr(said.bytes, '\n') : NULL;
    cmx_error_set(
        err,
        "gnuplot did not draw the figure (%.300s). It must be version 5.4 or later with "
        "the cairo terminals, as in Debian's gnuplot-nox, and have room for temporary files.",
        last_line         ? last_line + 1
        : said.length > 0 ? said.bytes
                          : "it gave no reason");
    free(said.bytes);
    return CMX_ERR_SYSTEM;
}

static cmx_status draw(FILE *const *streams, const cmx_bytes *script, cmx_format format,
                       cmx_bytes *picture, cmx_error *err)
{
    int exit_status = 0;
    if (!streams[SCRIPT] || !streams[PICTURE] || !streams[MESSAGES] ||
        fwrite(script->bytes, 1, script->length, streams[SCRIPT]) != script->length ||
        fseek(streams[SCRIPT], 0, SEEK_SET) != 0)
        return cmx_fail(err, CMX_ERR_SYSTEM, "cannot write a temporary file for gnuplot: %s",
                        strerror(errno));

    int problem = run_gnuplot(streams, &exit_status);
    if (problem)
        return cmx_fail(err, CMX_ERR_SYSTEM,
                        "cannot run gnuplot (%s). Install it (on Debian or Ubuntu: apt-get install "
                        "gnuplot-nox), or ask for the script alone with --plot FILE.gp.",
                        strerror(problem));
    if (!slurp(streams[PICTURE], picture))
        return cmx_no_memory(err);
    return exit_status == 0 && is_whole(picture, format) ? CMX_OK
                                                         : report_failure(streams[MESSAGES], err);
}

cmx_status cmx_render(const cmx_bytes *script, cmx_format format, long dpi, cmx_bytes *picture,
                      cmx_error *err)
{
    FILE *streams[N_STREAMS] = {tmpfile(), tmpfile(), tmpfile()};

    *picture = (cmx_bytes){0};
    cmx_status status = draw(streams, script, format, picture, err);
    for (int i = 0; i < N_STREAMS; i++)
        if (streams[i])
            fclose(streams[i]);
    if (status == CMX_OK &&
        ((format == CMX_PNG && !record_dpi(picture, dpi ? dpi : CMX_USUAL_DPI)) ||
         (format == CMX_SVG && !size_in_mm(picture, script))))
        status = cmx_no_memory(err);
    return status;
}
