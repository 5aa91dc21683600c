/* Sets the user's chosen words in italics, by gnuplot's enhanced text. */
#ifndef CMX_PLOT_ITALICS_H
#define CMX_PLOT_ITALICS_H

#include "base/pool.h"

/* The text as enhanced text, with all its other marks escaped; NULL if it has none of the words.
 * They are found even where the text was wrapped or shortened within them. */
const char *cmx_with_italics(cmx_pool *pool, const char *text, const char *const *words, int n);

#endif
