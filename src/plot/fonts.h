/* Whether the characters of a figure can be drawn. */
#ifndef CMX_PLOT_FONTS_H
#define CMX_PLOT_FONTS_H

#include "base/error.h"

/* Fails if no installed font has one of these characters, which are in UTF-8. */
cmx_status cmx_check_fonts(const char *characters, cmx_error *err);

#endif
