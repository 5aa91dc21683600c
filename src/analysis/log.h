/* What becomes of one sample, and what there is to say about it. Every stage writes here. */
#ifndef CMX_ANALYSIS_LOG_H
#define CMX_ANALYSIS_LOG_H

#include "base/notes.h"

typedef enum { CMX_FITTED, CMX_EMPTY, CMX_THIN, CMX_REFUSED, CMX_N_OUTCOMES } cmx_outcome;

extern const char *const cmx_outcome_names[CMX_N_OUTCOMES];

typedef struct {
    const char *noun; /* for its sentences: what was measured, in the plural */
    cmx_outcome outcome;
    cmx_status status; /* of the failure, if there was one */
    cmx_error message;
    /* Notes cast no doubt on the result. Each of either has a code that names its kind. */
    cmx_notes warnings, codes, notes, note_codes;
    cmx_pool pool; /* holds the stages' results too */
} cmx_log;

/* Ends an analysis without a fit. Always false, for the caller to return. */
bool cmx_give_up(cmx_log *log, cmx_outcome outcome, const char *format, ...) CMX_PRINTF(3, 4);

/* Gives up if the log's pool, or `scratch`, has run out of memory. True if all is well. */
bool cmx_check_memory(cmx_log *log, const cmx_pool *scratch);

#define cmx_warn(log, code, ...)                                                                   \
    (cmx_note(&(log)->codes, &(log)->pool, "%s", code),                                            \
     cmx_note(&(log)->warnings, &(log)->pool, __VA_ARGS__))

#define cmx_remark(log, code, ...)                                                                 \
    (cmx_note(&(log)->note_codes, &(log)->pool, "%s", code),                                       \
     cmx_note(&(log)->notes, &(log)->pool, __VA_ARGS__))

#endif
