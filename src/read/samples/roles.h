/* What each column of a table is for. */
#ifndef CMX_READ_SAMPLES_ROLES_H
#define CMX_READ_SAMPLES_ROLES_H

#include "read/samples/filter.h"
#include "read/table/lookup.h"

/* A single column is CMX_NO_COLUMN where there is none. */
typedef struct {
    cmx_layout layout;
    cmx_columns sizes; /* one; or lower and upper; or several traits */
    bool has_limits;   /* `sizes` are lower and upper */
    size_t count;
    cmx_columns values; /* a table's samples, or in the transposed layout its classes */
    cmx_size *classes;  /* in the transposed layout, one for each of `values` */
    cmx_columns by;     /* the columns that name the sample */
    bool row_is_sample; /* so rows with one name are not added together */
    cmx_filter filters[CMX_MAX_FILTERS];
    int n_filters;
    cmx_columns known; /* one of labels, or several of counts */
    size_t cluster, sample_size;
    const char *sample_size_row;
    cmx_columns filled_down; /* a blank cell there repeats the one above */
    double open_limit;       /* Inf or -Inf, where it may stand for a class; otherwise 0 */
    cmx_columns spare;       /* numeric columns without a role */
} cmx_roles;

/* Stops, naming the options that would settle it, wherever the table leaves a role open. */
cmx_status cmx_assign_roles(cmx_table *table, const cmx_read_options *options, cmx_roles *roles,
                            cmx_error *err);

/* Whether --sample-size gives numbers, and not a name. */
bool cmx_sample_size_is_numbers(const char *text);

#endif
