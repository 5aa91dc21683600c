/* The conditions of --where. */
#ifndef CMX_READ_SAMPLES_FILTER_H
#define CMX_READ_SAMPLES_FILTER_H

#include "read/table/table.h"

typedef enum { CMX_IS, CMX_IS_NOT, CMX_BELOW, CMX_AT_MOST, CMX_ABOVE, CMX_AT_LEAST } cmx_relation;

typedef struct {
    size_t column;
    cmx_relation relation;
    const char *value;
    const char *least, *most; /* where the value is a range, LO:HI; otherwise NULL */
} cmx_filter;

/* Reads COL=VALUE, COL=LO:HI, or COL with one of != < <= > >= and a value. */
cmx_status cmx_filter_from(cmx_table *table, const char *text, cmx_filter *filter, cmx_error *err);

/* Conditions with = on one column are alternatives. All others must hold. */
cmx_status cmx_filters_keep(cmx_table *table, const cmx_filter *filters, int n, const cmx_row *row,
                            bool *kept, cmx_error *err);

static inline bool cmx_filter_compares(const cmx_filter *filter)
{
    return filter->least || filter->relation > CMX_IS_NOT;
}

#endif
