/* A paragraph about the results, built sentence by sentence, and its references. */
#ifndef CMX_REPORT_PROSE_H
#define CMX_REPORT_PROSE_H

#include "base/text.h"
#include "report/page.h"
#include "report/results.h"

typedef enum {
    CMX_AKAIKE,
    CMX_BIERNACKI,
    CMX_BURNHAM,
    CMX_DEMPSTER,
    CMX_EFRON,
    CMX_FOURNIER,
    CMX_KISH,
    CMX_MACDONALD,
    CMX_MCLACHLAN,
    CMX_SCHWARZ,
    CMX_SOMERS,
    CMX_VEHTARI,
    CMX_N_SOURCES
} cmx_source_cited;

typedef struct {
    cmx_page page;
    const cmx_results *results;
    const json_t *settings;
    json_t *first;        /* the first fitted sample */
    const json_t *growth; /* the first curve, or NULL */
    size_t fitted;
    const char *text;
    bool cited[CMX_N_SOURCES];
} cmx_prose;

#define cmx_say(p, ...)                                                                            \
    ((p)->text = cmx_text_join(&(p)->page.pool, (p)->text, " ", cmx_text(&(p)->page, __VA_ARGS__)))

cmx_prose cmx_prose_start(FILE *out, bool is_html, const cmx_results *results);

/* Adds a source to the references, and returns its citation. */
const char *cmx_cite(cmx_prose *prose, cmx_source_cited which);

/* Writes it out, and frees it. False without memory. */
bool cmx_prose_finish(cmx_prose *prose);

/* Whether some sample's last component holds several ages. */
bool cmx_has_lumped(const cmx_prose *prose);

#endif
