/* From the spellings in a column of known animals to their groups, in an order that the rows' own
 * cannot change. */
#ifndef CMX_READ_SAMPLES_LABELS_H
#define CMX_READ_SAMPLES_LABELS_H

#include "model/ages.h"
#include "read/samples/names.h"

enum { CMX_MOST_SPELLINGS = 64 };

typedef struct {
    int n;
    const char *names[CMX_MAX_COHORTS];  /* in natural order */
    cmx_ages ages;                       /* if the names are numbers, whatever those stand for */
    bool titled_ages;                    /* the column's name says that they are ages */
    int of_spelling[CMX_MOST_SPELLINGS]; /* 1 + its group; 0 if it leaves the animal unknown */
} cmx_labels;

/* `animals` has the count of each spelling, and `title` is the column's. Notes those that name no
 * group. */
cmx_status cmx_settle_labels(const cmx_names *spellings, const double *animals, const char *title,
                             cmx_table *table, cmx_labels *labels, cmx_error *err);

#endif
