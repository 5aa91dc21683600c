/* The animals of one sample by the haul, quadrat or nest that they came from. */
#ifndef CMX_MODEL_CLUSTERS_H
#define CMX_MODEL_CLUSTERS_H

#include "base/pool.h"

typedef struct {
    double size, count; /* the size is as written, or some value within its class, and infinite in
                           an open one */
    size_t cluster;
    int label; /* 0 counts all animals; otherwise the known ones of one group, again */
} cmx_clustered;

typedef struct {
    cmx_clustered *rows;
    size_t n;
    size_t n_clusters; /* their numbers are below this */
} cmx_clusters;

/* Passes over a row without animals. Running out of memory marks the pool. */
void cmx_clusters_add(cmx_clusters *clusters, cmx_clustered row, cmx_pool *pool);

#endif
