/* The kinds of figure, and their scripts. */
#ifndef CMX_PLOT_SCRIPT_H
#define CMX_PLOT_SCRIPT_H

#include "plot/figure.h"

/* What a run has, and what a kind needs. */
enum {
    CMX_ONE_TRAIT = 1,
    CMX_MULTIVARIATE = 2,
    CMX_CANDIDATES = 4, /* each sample had its own choice of model */
    CMX_CHAINS = 8,
    CMX_DATES = 16,
    CMX_CURVE = 32,
};

typedef struct {
    const char *name;
    unsigned needs;
    const char *needs_in_words;
    bool in_folder; /* --out draws it whenever it applies */
    /* A failure says why this study has no such figure. */
    cmx_status (*draw)(cmx_figure *figure, cmx_error *err);
} cmx_kind;

enum { CMX_N_KINDS = 11 };

extern const cmx_kind cmx_kinds[CMX_N_KINDS];

/* NULL if there is none. */
const cmx_kind *cmx_kind_named(const char *name);

/* `request` has only its first fields set, up to only_page. */
cmx_status cmx_make_script(const cmx_kind *kind, const cmx_figure *request, cmx_buffer *script,
                           int *pages, cmx_error *err);

#endif
