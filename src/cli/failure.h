/* A failure as JSON, so that another program can offer the remedy. */
#ifndef CMX_CLI_FAILURE_H
#define CMX_CLI_FAILURE_H

#include "base/error.h"

#include <stdio.h>

/* The option and its choices are those that the message names. */
void cmx_write_failure(FILE *out, cmx_status status, const char *message);

#endif
