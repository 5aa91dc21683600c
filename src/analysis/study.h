/* The analyses of all the samples in a file. */
#ifndef CMX_ANALYSIS_STUDY_H
#define CMX_ANALYSIS_STUDY_H

#include "analysis/analysis.h"
#include "infer/comparison.h"

typedef struct {
    cmx_dataset *dataset;
    const cmx_settings *settings;
    cmx_analysis *analyses; /* one for each of the dataset's entries */
    size_t n;
    cmx_analysis *together; /* with --together, of all the samples as one; otherwise NULL */
    cmx_comparison comparison;
    cmx_pool pool;
} cmx_study;

/* Starts an analysis of each sample. False when memory runs out; free the study either way. */
bool cmx_study_init(cmx_study *study, cmx_dataset *dataset, const cmx_settings *settings);
void cmx_study_free(cmx_study *study);

/* Fits each sample by itself, on all cores. One that fails does not stop the rest. */
void cmx_study_fit(cmx_study *study);

size_t cmx_study_fitted(const cmx_study *study);

/* The largest number of cohorts in any sample. */
int cmx_study_most_cohorts(const cmx_study *study);

/* The analyses that chose a model: those of the samples, or the one of them all. It is a view. */
cmx_study cmx_study_of_models(const cmx_study *study);

#endif
