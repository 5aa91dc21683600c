/* The animals of one sample by the haul, quadrat or nest that they came from. */
#ifndef CMX_MODEL_CLUSTERS_H
#define CMX_MODEL_CLUSTERS_H

#include <stddef.h>

typedef struct {
    double size, count; /* the size is as written, or some value within its class */
    size_t cluster;
} cmx_clustered;

typedef struct {
    cmx_clustered *rows;
    size_t n;
    size_t n_clusters; /* their numbers are below this */
} cmx_clusters;

#endif
