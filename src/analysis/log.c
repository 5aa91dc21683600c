#include "analysis/log.h"

#include <stdio.h>

const char *const cmx_outcome_names[CMX_N_OUTCOMES] = {"ok", "empty", "too few", "refused"};

bool cmx_give_up(cmx_log *log, cmx_outcome outcome, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(log->message.message, sizeof log->message.message, format, arguments);
    va_end(arguments);
    log->outcome = outcome;
    log->status = CMX_ERR_INPUT;
    return false;
}

bool cmx_check_memory(cmx_log *log, const cmx_pool *scratch)
{
    if (!log->pool.failed && !(scratch && scratch->failed))
        return true;
    log->outcome = CMX_REFUSED;
    log->status = cmx_no_memory(&log->message);
    return false;
}
