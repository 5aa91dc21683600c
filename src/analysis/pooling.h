/* All the samples of a file as one, which remembers where each animal came from. */
#ifndef CMX_ANALYSIS_POOLING_H
#define CMX_ANALYSIS_POOLING_H

#include "analysis/log.h"
#include "read/dataset.h"

/* Animals for each of a sample's counts. */
double cmx_animals_per_count(const cmx_entry *entry);

/* The pool counts animals. Samples are numbered by their place in the dataset: as the clusters
 * of `samples` with one trait, and as each animal's part with several. */
bool cmx_pool_samples(const cmx_dataset *dataset, cmx_log *log, cmx_entry *pooled,
                      cmx_clusters *samples);

#endif
