/* Options whose values need more than storing. Each returns NULL, or what it wants instead. */
#ifndef CMX_CLI_SETTERS_H
#define CMX_CLI_SETTERS_H

#include "cli/request.h"

typedef const char *cmx_setter(cmx_request *request, const char *text);

cmx_setter cmx_set_column, cmx_set_where, cmx_set_header, cmx_set_delimiter, cmx_set_decimal,
    cmx_set_date_format;
cmx_setter cmx_set_cohorts, cmx_set_family, cmx_set_spread, cmx_set_start, cmx_set_fix,
    cmx_set_range, cmx_set_selectivity, cmx_set_prior;
cmx_setter cmx_set_animals, cmx_set_names, cmx_set_noun, cmx_set_plot, cmx_set_figure_size,
    cmx_set_italic, cmx_set_surface;

#endif
