/* The four commands. */
#ifndef CMX_CLI_COMMANDS_H
#define CMX_CLI_COMMANDS_H

#include "cli/request.h"

cmx_status cmx_run(cmx_request *request, cmx_error *err);

#endif
