/* What the user asks of figures. Zeroed, it asks for the defaults. */
#ifndef CMX_PLOT_OPTIONS_H
#define CMX_PLOT_OPTIONS_H

#include "model/model.h"

typedef enum { CMX_PDF, CMX_SVG, CMX_PNG, CMX_EPS, CMX_N_FORMATS } cmx_format;

extern const char *const cmx_format_names[CMX_N_FORMATS];

enum { CMX_USUAL_DPI = 600, CMX_MOST_ITALICS = 32 };

typedef struct {
    double width, height; /* in mm */
    long long dpi, columns;
    const char *font, *title, *xlabel, *ylabel;
    const char *italics[CMX_MOST_ITALICS];
    int n_italics;
    double bin_width;
    bool grey, panel_letters, shared_y, log_x, cutoffs, has_surface;
    cmx_value_name surface[2];
} cmx_figure_options;

#endif
