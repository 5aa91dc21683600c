/* What the user asked of a run, as JSON: enough to repeat it. */
#ifndef CMX_REPORT_SETTINGS_JSON_H
#define CMX_REPORT_SETTINGS_JSON_H

#include "analysis/settings.h"
#include "read/options.h"

#include <jansson.h>

/* NULL without memory. */
json_t *cmx_settings_json(const cmx_settings *settings, const cmx_read_options *read);

#endif
