/* The report, the figures and the methods as one web page, which needs no other file. */
#ifndef CMX_REPORT_HTML_H
#define CMX_REPORT_HTML_H

#include "base/buffer.h"
#include "report/caption.h"

typedef struct {
    const char *kind;
    int page, pages;
    const cmx_buffer *svg;
} cmx_picture;

/* The main figure comes first. False without memory. */
bool cmx_write_html(FILE *out, const cmx_results *results, const cmx_histogram_facts *facts,
                    const cmx_picture *pictures, size_t n);

#endif
