/* Warnings and notes in the report. One that many samples share is given once. */
#ifndef CMX_REPORT_REMARKS_H
#define CMX_REPORT_REMARKS_H

#include "report/page.h"
#include "report/results.h"

#include <jansson.h>

/* Notes, then warnings: the word for each, and its keys in a sample. */
typedef struct {
    const char *name, *lead, *texts, *codes;
} cmx_remark_kind;
extern const cmx_remark_kind cmx_remark_kinds[2];

/* For each code that several samples have, their numbers. NULL without memory. */
json_t *cmx_shared_remarks(const cmx_results *results);

/* What is said of one sample alone, under the name `about` if that is not empty. `gap` asks for a
 * blank line before it, if there is anything. */
void cmx_write_own_remarks(cmx_page *page, const json_t *sample, const json_t *shared,
                           const char *about, bool gap);

void cmx_write_shared_remarks(cmx_page *page, const cmx_results *results, json_t *shared);

/* The sentences at `key`. */
void cmx_write_sentences(cmx_page *page, const char *lead, const char *about, const json_t *object,
                         const char *key);

#endif
