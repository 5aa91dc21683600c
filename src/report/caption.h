/* A caption for the main figure. */
#ifndef CMX_REPORT_CAPTION_H
#define CMX_REPORT_CAPTION_H

#include "infer/estimate.h"
#include "report/results.h"

/* How the histogram was drawn. */
typedef struct {
    cmx_interval widths; /* of its bars, over the samples; NaN if they are unequal within one */
    bool is_logarithmic, is_coarse, has_cutoffs, has_known;
} cmx_histogram_facts;

/* False without memory. */
bool cmx_write_caption(FILE *out, bool is_html, const cmx_results *results,
                       const cmx_histogram_facts *facts);

#endif
