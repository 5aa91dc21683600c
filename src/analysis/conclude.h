/* What follows from the chosen fit of one trait. */
#ifndef CMX_ANALYSIS_CONCLUDE_H
#define CMX_ANALYSIS_CONCLUDE_H

#include "analysis/choose.h"
#include "infer/count_test.h"
#include "infer/key.h"
#include "infer/reliability.h"

typedef struct {
    cmx_targets targets;
    cmx_estimate estimates[CMX_MAX_TARGETS];
    double caught[CMX_MAX_COHORTS], misassigned[CMX_MAX_COHORTS]; /* shares */
    cmx_reliability reliability[CMX_MAX_COHORTS];
    cmx_interval undecided[CMX_MAX_CUTOFFS];
    int n_undecided;
    cmx_estimate
        numbers[CMX_MAX_COHORTS]; /* in the sample; where hauls give them errors of their own */
    bool has_numbers;
    cmx_confusion *confusion; /* NULL without two known groups */

    /* The weights that assign an animal of unknown group, where the shares differ from them. */
    double fitted_weights[CMX_MAX_COHORTS];
    bool is_recounted;
    cmx_age_key *key; /* with known ages; or NULL */
    size_t failed_resamples;
    cmx_count_test count_tests[CMX_MAX_COHORTS];
    int n_count_tests;
    cmx_draws draws;
    cmx_posterior *posterior; /* or NULL */
} cmx_findings;

/* The shares caught, the cut-offs and how well they assign; and the estimates, as yet bare. */
void cmx_describe_mixture(const cmx_settings *settings, const cmx_sample *sample,
                          const cmx_choice *choice, cmx_findings *findings);

/* Rates each cohort, once the estimates have their errors. */
void cmx_rate_cohorts(const cmx_choice *choice, cmx_findings *findings);

/* Both of those, with errors from the information or the bootstrap; and any tests of the count. */
bool cmx_conclude(const cmx_settings *settings, const cmx_prepared *prepared, const cmx_plan *plan,
                  const cmx_choice *choice, const cmx_workspace *workspace, cmx_log *log,
                  cmx_findings *findings);

/* Cross-validates any known animals, and runs the sampler if it is asked for. */
bool cmx_validate_and_sample(const cmx_settings *settings, cmx_fitted fitted, double dispersion,
                             cmx_log *log, cmx_findings *findings);

cmx_bootstrap_options cmx_bootstrap_options_for(const cmx_settings *settings,
                                                const cmx_choice *choice);

#endif
