#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void cmx_error_set(cmx_error *err, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}
