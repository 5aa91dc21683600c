#include "plot/options.h"

const char *const cmx_format_names[CMX_N_FORMATS] = {"pdf", "svg", "png", "eps"};
