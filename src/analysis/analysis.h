/* Everything that is found out about one sample. */
#ifndef CMX_ANALYSIS_ANALYSIS_H
#define CMX_ANALYSIS_ANALYSIS_H

#include "analysis/settings.h"
#include "base/notes.h"
#include "fit/search.h"
#include "model/goodness.h"
#include "read/dataset.h"
#include "traits/groups.h"

typedef enum { CMX_FITTED, CMX_EMPTY, CMX_THIN, CMX_REFUSED, CMX_N_OUTCOMES } cmx_outcome;

extern const char *const cmx_outcome_names[CMX_N_OUTCOMES];

typedef struct {
    uint32_t line;
    double size, count;
} cmx_stray;

/* For several traits. Group j's estimates start at j (1 + 2d): its weight, means and SDs. */
typedef struct {
    cmx_animals animals; /* those that were fitted */
    cmx_groups groups;
    cmx_estimate estimates[CMX_MAX_COHORTS * (1 + 2 * CMX_MAX_TRAITS)];
    double incomplete; /* animals that lack some traits */
} cmx_trait_result;

typedef struct {
    const cmx_dataset *dataset;
    const cmx_entry *entry;
    const cmx_settings *settings;
    cmx_pool pool;
    cmx_outcome outcome; /* nothing below `notes` holds unless it is CMX_FITTED */
    cmx_error message;
    cmx_status status; /* of the failure, if there was one */
    cmx_notes warnings;
    cmx_notes notes; /* that cast no doubt on the result */

    /* The animals that were fitted. */
    cmx_sample sample;
    double scale;   /* animals per unit of count */
    bool n_unknown; /* the counts are not whole and there is no sample size: `scale` is arbitrary */
    bool keeps_ties; /* --width keeps heaps or ties as they are, so they are not scatter */
    double left_out; /* by the range */
    cmx_stray *strays;
    size_t n_strays;
    const char *labels[CMX_MAX_COHORTS + 1]; /* the user's name for each cohort label */

    /* The choice. */
    cmx_plan plan;
    cmx_selection selection;
    double dispersion;
    cmx_model model;
    cmx_mixture mixture;
    cmx_trait_result *traits; /* in place of `sample`, `model` and `mixture`; or NULL */

    /* What follows from it. */
    cmx_goodness goodness;
    cmx_targets targets;
    cmx_estimate estimates[CMX_MAX_TARGETS];
    double caught[CMX_MAX_COHORTS], misassigned[CMX_MAX_COHORTS]; /* shares */
    cmx_interval undecided[CMX_MAX_CUTOFFS];
    int n_undecided;
    double cross_validated; /* NaN without known animals */
    size_t failed_resamples;
    cmx_draws draws;
    cmx_posterior *posterior; /* or NULL */

    /* Set by `track`. */
    cmx_interval usual_sizes; /* in the series; none of these is a stray */
    const char *ids[CMX_MAX_COHORTS];
    double observed_mean[CMX_MAX_COHORTS]; /* of the animals given to a cohort on a curve */
    int track[CMX_MAX_COHORTS];            /* each cohort's number among those of its series */
} cmx_analysis;

/* Starts the analysis of entry `index`. Free its pool afterwards. */
void cmx_analysis_init(cmx_analysis *analysis, const cmx_dataset *dataset, size_t index,
                       const cmx_settings *settings);

/* Ends an analysis without a fit. Always false, for the caller to return. */
bool cmx_give_up(cmx_analysis *analysis, cmx_outcome outcome, const char *format, ...)
    CMX_PRINTF(3, 4);

/* Gives up if the analysis's pool, or `scratch`, has run out of memory. True if all is well. */
bool cmx_check_memory(cmx_analysis *analysis, const cmx_pool *scratch);

#define cmx_warn(analysis, ...) cmx_note(&(analysis)->warnings, &(analysis)->pool, __VA_ARGS__)

/* A cohort's number, set apart if a known group has it as a label. Labels may be NULL. */
const char *cmx_unlabelled_name(cmx_pool *pool, size_t index, const char *const *labels, size_t n);

/* The user's name for cohort j; NULL if no known animals are in it. */
static inline const char *cmx_label_of(const cmx_analysis *a, int j)
{
    return a->labels[a->traits ? a->traits->groups.groups[j].label : a->mixture.cohorts[j].label];
}

static inline const cmx_candidate *cmx_chosen(const cmx_analysis *analysis)
{
    return &analysis->selection.candidates[analysis->selection.best];
}

#endif
