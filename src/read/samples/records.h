/* Walks a table of any layout as one stream of records: so many animals of a size in a sample. */
#ifndef CMX_READ_SAMPLES_RECORDS_H
#define CMX_READ_SAMPLES_RECORDS_H

#include "model/mixture.h"
#include "read/samples/labels.h"
#include "read/samples/names.h"
#include "read/samples/roles.h"

#define CMX_NO_SAMPLE SIZE_MAX

typedef struct {
    const cmx_row *row;
    size_t sample;                 /* CMX_NO_SAMPLE for a skipped row */
    cmx_size size;                 /* CMX_NO_SIZE if it is missing */
    const char *text;              /* the size as the file has it */
    double traits[CMX_MAX_TRAITS]; /* with several; NaN where one is missing */
    double count;
    size_t count_column; /* where it was read, in a record that has a size; or CMX_NO_COLUMN */
    double known[CMX_MOST_SPELLINGS]; /* how many of them have each spelling of a label */
    double sample_size;               /* 0 unless this row gives it */
} cmx_record;

typedef struct {
    cmx_status (*take)(void *context, const cmx_record *record, cmx_error *err);
    void *context;
} cmx_record_sink;

typedef struct {
    cmx_table table;
    cmx_roles roles;
    cmx_names samples, spellings;
    cmx_labels labels; /* settled after the first walk */
    bool walked;
} cmx_records;

/* Every walk numbers the samples and spellings alike. The first notes what it skips. */
cmx_status cmx_records_walk(cmx_records *records, cmx_record_sink sink, cmx_error *err);

static inline int cmx_n_traits(const cmx_roles *roles)
{
    return roles->has_limits || roles->sizes.n == 0 ? 1 : (int)roles->sizes.n;
}

#endif
