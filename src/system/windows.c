#include "system/system.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum { WRITE_PERMISSION = 2 };

/* Sets errno from the last call to Windows. Always false, for the caller to return. */
static bool failed(void)
{
    DWORD code = GetLastError();

    errno = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
    return false;
}

static HANDLE handle_of(FILE *stream)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as an integer. */
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

/* A handle to ask about a file with; close it afterwards. */
static HANDLE look_up(const char *path)
{
    HANDLE file = INVALID_HANDLE_VALUE, self = GetCurrentProcess();

    if (strcmp(path, "-") != 0)
        return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                           OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    DuplicateHandle(self, handle_of(stdin), self, &file, 0, FALSE, DUPLICATE_SAME_ACCESS);
    return file;
}

static bool are_one(HANDLE one, HANDLE other)
{
    BY_HANDLE_FILE_INFORMATION a, b;

    return GetFileInformationByHandle(one, &a) && GetFileInformationByHandle(other, &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

cmx_file_kind cmx_kind_of_file(const char *path)
{
    HANDLE file = look_up(path);
    BY_HANDLE_FILE_INFORMATION about;
    cmx_file_kind kind = CMX_DEVICE;

    if (file == INVALID_HANDLE_VALUE) {
        failed();
        return CMX_NO_FILE;
    }
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about))
        kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? CMX_FOLDER : CMX_PLAIN_FILE;
    CloseHandle(file);
    return kind;
}

bool cmx_is_same_file(const char *path, const char *other)
{
    HANDLE a = look_up(path), b = look_up(other);
    bool same = are_one(a, b);

    CloseHandle(a);
    CloseHandle(b);
    return same;
}

bool cmx_may_write(const char *path)
{
    return _access(path, WRITE_PERMISSION) == 0;
}

char *cmx_resolve_path(const char *path)
{
    return cmx_kind_of_file(path) == CMX_NO_FILE ? NULL : _fullpath(NULL, path, 0);
}

size_t cmx_folder_length(const char *path)
{
    size_t length = strlen(path);

    while (length > 0 && !cmx_is_separator(path[length - 1]) && path[length - 1] != ':')
        length--;
    return length;
}

bool cmx_is_separator(char c)
{
    return c == '/' || c == '\\';
}

bool cmx_create_folder(const char *path)
{
    return _mkdir(path) == 0;
}

static FILE *open_with(const char *path, int flags)
{
    int descriptor = _open(path, flags | _O_RDWR | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "w+b");

    if (!stream && descriptor >= 0)
        _close(descriptor);
    return stream;
}

FILE *cmx_create_file(const char *path)
{
    return open_with(path, _O_CREAT | _O_EXCL);
}

/* Makes an empty file in the user's folder for them. tmpfile() would use the root of the drive. */
static bool name_scratch_file(char path[MAX_PATH])
{
    char folder[MAX_PATH + 1];

    return (GetTempPathA(sizeof folder, folder) && GetTempFileNameA(folder, "cmx", 0, path)) ||
           failed();
}

FILE *cmx_scratch_file(void)
{
    char path[MAX_PATH];

    return name_scratch_file(path) ? open_with(path, _O_TEMPORARY) : NULL;
}

bool cmx_replace_file(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) || failed();
}

void cmx_remove_file(const char *path)
{
    DeleteFileA(path);
}

unsigned long cmx_process_number(void)
{
    return GetCurrentProcessId();
}

void cmx_prepare_process(void)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _putenv("GNUTERM=");
}

static bool is_console(FILE *stream)
{
    DWORD mode;

    return GetConsoleMode(handle_of(stream), &mode);
}

bool cmx_errors_go_to_terminal(void)
{
    return is_console(stderr);
}

bool cmx_errors_go_with_output(void)
{
    return (is_console(stdout) && is_console(stderr)) ||
           are_one(handle_of(stdout), handle_of(stderr));
}

void cmx_on_stop(void (*handler)(int))
{
    signal(SIGINT, handler);
    signal(SIGBREAK, handler);
}

void cmx_hold_stops(bool held)
{
    SetConsoleCtrlHandler(NULL, held);
}

/* Windows comes with fonts for every script. */
bool cmx_some_font_has(const char *characters)
{
    (void)characters;
    return true;
}

static bool run(char *command, HANDLE output, HANDLE messages, bool *succeeded)
{
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = output,
                          .hStdError = messages};
    PROCESS_INFORMATION child;
    DWORD status = 1;

    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(messages, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    if (!CreateProcessA(NULL, command, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start,
                        &child))
        return failed();
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    *succeeded = status == 0;
    return true;
}

bool cmx_run_gnuplot(const char *script, size_t length, FILE *output, FILE *messages,
                     bool *succeeded)
{
    char path[MAX_PATH], command[MAX_PATH + 32];

    if (!name_scratch_file(path))
        return false;

    FILE *file = open_with(path, 0);
    bool written = file && fwrite(script, 1, length, file) == length;
    if (file)
        written &= fclose(file) == 0;
    snprintf(command, sizeof command, "gnuplot -d \"%s\"", path);

    bool ran = written && run(command, handle_of(output), handle_of(messages), succeeded);
    DeleteFileA(path);
    return ran;
}
