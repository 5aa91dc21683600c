#include "read/options.h"

const char *const cmx_layout_names[CMX_N_LAYOUTS] = {"long", "wide", "transposed", "columns"};
const char *const cmx_mark_names[CMX_N_MARKS] = {"mid", "lower", "upper"};
