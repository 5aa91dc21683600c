/* Sorting and quantiles of real numbers. */
#ifndef CMX_BASE_ORDER_H
#define CMX_BASE_ORDER_H

#include <stddef.h>
#include <stdint.h>

/* A number and where it came from. */
typedef struct {
    double value;
    uint32_t index;
} cmx_ranked;

/* Sorts by value and keeps ties in order. `spare` is room for n more items.
 * A radix sort: posterior summaries spend most of their time here, and qsort is 5 times slower. */
void cmx_sort_ranked(cmx_ranked *items, cmx_ranked *spare, size_t n);

/* Fills `sorted` from `values` and sorts it. It has room for 2n items. */
void cmx_rank_values(const double *values, size_t n, cmx_ranked *sorted);

/* The quantile of sorted items, interpolated as in R's default (type 7). */
double cmx_quantile(const cmx_ranked *sorted, size_t n, double probability);

#endif
