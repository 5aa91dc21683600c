/* Everything that is found out about one sample: the result of each stage in turn.  */
#ifndef CMX_ANALYSIS_ANALYSIS_H
#define CMX_ANALYSIS_ANALYSIS_H

#include "analysis/informed.h"
#include "analysis/multivariate.h"
#include "traits/discriminant.h"

/* Set by `track`, for each cohort. */
typedef struct {
    const char *ids[CMX_MAX_COHORTS];
    int track[CMX_MAX_COHORTS];            /* its number among those of its series */
    int age[CMX_MAX_COHORTS];              /* on a curve: this year less its year of birth */
    double observed_mean[CMX_MAX_COHORTS]; /* of the animals given to it on a curve */
} cmx_followed;

typedef struct {
    cmx_task task;
    cmx_log log; /* nothing below holds unless its outcome is CMX_FITTED */
    cmx_prepared prepared;
    cmx_plan plan;
    cmx_choice choice;
    cmx_findings findings;
    cmx_counts counts;        /* with --groups */
    cmx_trait_result *traits; /* in place of the sample, model, mixture and estimates; or NULL */
    cmx_followed followed;
} cmx_analysis;

/* The user's name for cohort j; NULL if it was given none, and no known animals are in it. */
const char *cmx_label_of(const cmx_analysis *analysis, int j);

/* With known ages: its own, or the one that its place implies. Otherwise NaN. */
double cmx_age_of(const cmx_analysis *analysis, int j);

/* For a cohort without a label whose number could pass for one: "1?" or "unlabelled 1". Otherwise
 * NULL. */
const char *cmx_stand_in_name(cmx_pool *pool, const cmx_analysis *analysis, int j);

/* A number that the same group has in every sample, as far as that is known. */
int cmx_series_of(const cmx_analysis *analysis, int j);

/* Its id, its label, its stand-in name or its number. */
const char *cmx_name_of(cmx_pool *pool, const cmx_analysis *analysis, int j);

/* The share of cohort j, for one trait or several. */
cmx_estimate cmx_weight_of(const cmx_analysis *analysis, int j);

/* Of several traits and several groups, with the weights that assign an unknown animal. */
cmx_discriminant cmx_discriminant_of(const cmx_analysis *analysis);

/* The separation index from cohort j to the next, for one trait or several. */
double cmx_separation_in(const cmx_analysis *analysis, int j);

static inline const cmx_candidate *cmx_chosen(const cmx_analysis *analysis)
{
    return cmx_best(&analysis->choice.selection);
}

static inline bool cmx_is_fitted(const cmx_analysis *analysis)
{
    return analysis->log.outcome == CMX_FITTED;
}

#endif
