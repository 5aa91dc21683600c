/* An option either acts or is refused. */
#ifndef CMX_CLI_CONFLICTS_H
#define CMX_CLI_CONFLICTS_H

#include "cli/request.h"

cmx_status cmx_check_conflicts(const cmx_request *request, cmx_error *err);

#endif
