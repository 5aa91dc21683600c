/* The step in which sizes were recorded. */
#ifndef CMX_READ_SAMPLES_STEP_H
#define CMX_READ_SAMPLES_STEP_H

#include <stddef.h>

/* The largest step that parts every pair of the n rising values; 0 if they look exact. */
double cmx_rounding_step(const double *values, size_t n);

/* The smallest gap, if all the gaps are multiples of it; otherwise NaN. */
double cmx_class_step(const double *values, size_t n);

/* The largest power of ten, at most 1, of which all the values are multiples; or 0. */
double cmx_decimal_unit(const double *values, size_t n);

#endif
