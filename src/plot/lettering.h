/* Users' text in gnuplot scripts: quoted so that it stays text, and cut or wrapped to fit. */
#ifndef CMX_PLOT_LETTERING_H
#define CMX_PLOT_LETTERING_H

#include "base/pool.h"

/* A gnuplot string that is drawn as typed. */
const char *cmx_quoted(cmx_pool *pool, const char *text);

/* The same, for the lines of cmx_wrapped. */
const char *cmx_quoted_lines(cmx_pool *pool, const char *lines);

/* A gnuplot string that names a file exactly. */
const char *cmx_quoted_name(cmx_pool *pool, const char *name);

/* A generous guess at the width of text in mm, whatever the font. */
double cmx_lettering_width(const char *text, double points);

/* The text with its middle left out, if that is needed to fit it in `width` mm. */
const char *cmx_shortened(cmx_pool *pool, const char *text, double points, double width);

/* The text in at most three lines, each within `width` mm. */
const char *cmx_wrapped(cmx_pool *pool, const char *text, double points, double width, int *lines);

#endif
