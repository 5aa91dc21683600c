/* Failures, worded for the person who has to mend the input. */
#ifndef CMX_BASE_ERROR_H
#define CMX_BASE_ERROR_H

#include <stdio.h>

/* mingw-w64 has a standard printf, but unless told would check formats against Microsoft's. */
#ifdef __MINGW_PRINTF_FORMAT
#define CMX_FORMAT_RULES __MINGW_PRINTF_FORMAT
#else
#define CMX_FORMAT_RULES printf
#endif
#define CMX_PRINTF(format_at, first_at)                                                            \
    __attribute__((format(CMX_FORMAT_RULES, format_at, first_at)))

typedef enum {
    CMX_OK,
    CMX_ERR_INPUT,  /* the data cannot be used as they are */
    CMX_ERR_USAGE,  /* the options are wrong, whatever the data */
    CMX_ERR_SYSTEM, /* memory, files or another program */
} cmx_status;

typedef struct {
    char message[1024];
} cmx_error;

void cmx_error_set(cmx_error *err, const char *format, ...) CMX_PRINTF(2, 3);

/* Records a message and yields `status`. A macro, so that analysers can see which status. */
#define cmx_fail(err, status, ...) (cmx_error_set(err, __VA_ARGS__), (cmx_status)(status))
#define cmx_no_memory(err) cmx_fail(err, CMX_ERR_SYSTEM, "out of memory")

#endif
