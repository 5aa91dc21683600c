/* From tallied numbers and labels to classes with limits. */
#ifndef CMX_READ_SAMPLES_CLASSES_H
#define CMX_READ_SAMPLES_CLASSES_H

#include "model/sample.h"
#include "read/options.h"
#include "read/samples/tally.h"

typedef struct {
    const cmx_read_options *options;
    const char *file;
    bool counted;     /* rows are classes with counts, and not single animals */
    double file_step; /* of all samples together, for one with too few sizes to show its own */
    int n_groups;
} cmx_class_rules;

enum { CMX_SIZES_TO_SHOW_STEP = 12 };

/* `tally` is sorted. Classes overlap only where --width is coarser than the sizes. */
cmx_status cmx_make_classes(const cmx_tally *tally, const cmx_class_rules *rules, cmx_pool *pool,
                            cmx_sample *sample, cmx_error *err);

/* The share of a class that lies below its number. */
double cmx_share_below(cmx_mark mark);

/* The class that a size was counted in; NULL if there is none. */
const cmx_class *cmx_class_of(const cmx_sample *sample, const cmx_size *size);

#endif
