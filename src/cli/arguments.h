/* From the words of the command line to a request. */
#ifndef CMX_CLI_ARGUMENTS_H
#define CMX_CLI_ARGUMENTS_H

#include "cli/request.h"

/* Free the request's pool even after a failure. */
cmx_status cmx_read_arguments(int argc, char **argv, cmx_request *request, cmx_error *err);

#endif
