/* The four commands. */
#ifndef CMX_CLI_COMMANDS_H
#define CMX_CLI_COMMANDS_H

#include "cli/call.h"

cmx_status cmx_run(cmx_call *call, cmx_error *err);

#endif
