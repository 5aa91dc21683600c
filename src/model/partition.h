/* The animals of one sample in parts: the samples that were pooled in it, or its hauls. */
#ifndef CMX_MODEL_PARTITION_H
#define CMX_MODEL_PARTITION_H

#include "model/clusters.h"
#include "model/sample.h"

typedef struct {
    size_t class_at;
    int label; /* as in a row of clusters, but by the sample's own numbers */
    double count;
} cmx_part_cell;

typedef struct {
    cmx_sample whole;
    cmx_part_cell *cells; /* by part, and then by class */
    size_t *ends;         /* each part's cells end before this */
    size_t *cluster;      /* the number that each part has in the rows */
    size_t n_parts;       /* those with animals in the sample; 0 if there is no partition */
} cmx_partition;

/* Shares the sample's counts among the clusters, in proportion to their rows in each class. Rows
 * beyond the sample are left out. `label_of` renumbers their labels. False without memory. */
bool cmx_partition_init(cmx_partition *partition, const cmx_sample *sample,
                        const cmx_clusters *rows, const int *label_of, cmx_pool *pool);

/* One part, with its counts multiplied by `scale`. It has only the classes that it occupies. */
bool cmx_one_part(const cmx_partition *partition, size_t part, double scale, cmx_pool *pool,
                  cmx_sample *sample);

/* All the parts together, each taken so many `times`. */
bool cmx_mix_parts(const cmx_partition *partition, const double *times, cmx_pool *pool,
                   cmx_sample *sample);

/* The class that holds a size; n_classes if none does. */
size_t cmx_class_holding(const cmx_sample *sample, double size);

#endif
