/* The bars of a histogram, and the fitted curves on their scale. */
#ifndef CMX_PLOT_KINDS_BARS_H
#define CMX_PLOT_KINDS_BARS_H

#include "plot/kinds/kinds.h"

typedef struct {
    cmx_sample sample;   /* adjoining classes; none for an empty sample */
    double unit;         /* a bar's height is its count per this width */
    bool is_logarithmic; /* that width is in the log of size */
    bool is_coarse; /* some cohort is narrower than a bar, so curves show what a bar should hold */
    double tallest; /* of the bars and the fitted sum */
    double area;    /* turns the fitted density into a height; 0 without a fit */
    cmx_density density;
} cmx_bars;

/* The bars of every sample, of about one width. */
typedef struct {
    cmx_bars *of; /* NULL without memory */
    cmx_interval span;
    bool is_logarithmic;
    double tallest;
    double count_unit; /* 1, or 1000 and so on for huge counts */
    const char *title; /* for the count axis */
} cmx_all_bars;

cmx_status cmx_make_bars(cmx_figure *figure, bool logarithmic, cmx_all_bars *all, cmx_error *err);

/* Sets the x axis that suits them. */
void cmx_bars_axis(cmx_figure *figure, const cmx_all_bars *all);

double cmx_bar_height(const cmx_bars *bars, size_t i);

/* The height that the fit expects of bar i: from cohort j, or with j -1 from all. */
double cmx_expected_height(const cmx_bars *bars, int j, size_t i);

/* Where to draw the curves over these bars: at their middles if they are coarse. */
size_t cmx_sizes_over_bars(cmx_figure *figure, const cmx_analysis *analysis, const cmx_bars *bars,
                           cmx_interval span, const double **sizes);

/* The height of cohort j's curve, or with j -1 of the sum. */
double cmx_curve_height(const cmx_bars *bars, int j, double size);

/* Rising sizes within `span` and the sample's range, dense enough for each cohort's curve. */
size_t cmx_curve_sizes(cmx_figure *figure, const cmx_analysis *analysis, cmx_interval span,
                       const double **sizes);

#endif
