/* Rules: which fitted components can be taken for cohorts. */
#ifndef CMX_RULES_PLAUSIBLE_H
#define CMX_RULES_PLAUSIBLE_H

#include "model/model.h"

/* Real groups seldom vary by less than this share of their mean. So a peak one class wide may be a
 * cohort at 4 eyepiece ticks, but at 100 mm it is a habit of measuring. */
#define CMX_LEAST_CV 0.02

typedef enum {
    CMX_SOUND,
    CMX_TOO_FEW,      /* a component holds too few animals to have a mean and an SD */
    CMX_COLLAPSED,    /* one is a spike on a few animals */
    CMX_OUT_OF_ORDER, /* a broad one lies under a narrow one */
    CMX_TOO_CLOSE,    /* two only describe the shape of one cohort */
    CMX_UNSEEN,       /* one lies almost wholly outside the range */
    CMX_SPLIT,        /* two with tied SDs stand in for one wider cohort */
    CMX_TOO_BROAD,    /* a broad one swallows what a rival shows as narrow cohorts */
    CMX_UNKNOWN, /* one without a label lies among the known animals, or has no age left to it */
    CMX_N_FLAWS
} cmx_flaw;

/* For JSON and tables; and a clause for the report. NULL for CMX_SOUND. */
extern const char *const cmx_flaw_names[CMX_N_FLAWS];
extern const char *const cmx_flaw_clauses[CMX_N_FLAWS];

/* The first flaw that a fitted mixture shows by itself. The others depend on the effective sample
 * size or on the rival fits, and have their own tests below. */
cmx_flaw cmx_flaw_of(const cmx_model *model, const cmx_mixture *mixture, const cmx_gear *gear);

/* Whether known animals, chosen by size, speak against a cohort that has none of them. */
bool cmx_is_contradicted(const cmx_sample *sample, double scale, const cmx_mixture *mixture);

bool cmx_has_too_few(double animals);
bool cmx_is_too_close(double separation);

/* For a fit with tied SDs: its least separation, and its gain in log-likelihood over a fit of fewer
 * cohorts with free SDs. */
bool cmx_is_split(double separation, double gain);

/* For a fit's largest CV, beside a rival's and how far that rival's criterion lies above. */
bool cmx_is_too_broad(double cv, double rival_cv, double rival_distance);

#endif
