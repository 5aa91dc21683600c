/* What the user asks of an analysis. */
#ifndef CMX_ANALYSIS_SETTINGS_H
#define CMX_ANALYSIS_SETTINGS_H

#include "base/notes.h"
#include "bayes/sampler.h"
#include "fit/selection.h"
#include "groups/prior.h"
#include "track/curve_search.h"

typedef enum { CMX_LIKELIEST, CMX_AT_RANDOM, CMX_N_ASSIGNMENTS } cmx_assignment;

extern const char *const cmx_assignment_names[CMX_N_ASSIGNMENTS];

/* How the known animals were chosen. */
typedef enum { CMX_BY_SIZE, CMX_BY_GROUP, CMX_BY_UNSAID } cmx_known_by;

extern const char *const cmx_known_by_names[CMX_BY_UNSAID];

typedef struct {
    cmx_plan plan; /* with no families, no spreads or a k_least of 0, the defaults for those */
    bool has_groups;
    cmx_group_kind groups;
    const char **names; /* of the first cohorts */
    size_t n_names;
    const char *noun; /* what was measured, in the plural */
    cmx_known_by known_by;
    bool together; /* the samples share their cohorts */
    cmx_assignment assignment;
    cmx_interval range;
    cmx_net net;
    cmx_stock_knowledge stock; /* for `track` */
    bool keep_strays, keep_ends;
    bool keep_width;   /* the user gave it, so no coarser lattice is looked for */
    double dispersion; /* ĉ; 0 to estimate it */
    double level, min_probability;
    long long bootstrap, test_count; /* resamples */
    bool gibbs;
    cmx_sampler_options sampler;
    cmx_progress progress;
    cmx_notes options; /* that shape the results, as they were typed; only to be recorded */
} cmx_settings;

cmx_settings cmx_default_settings(void);

/* Whether the user named one model, which is then fitted whatever its shape. */
bool cmx_names_one_model(const cmx_settings *settings);

#endif
