#include "model/clusters.h"

void cmx_clusters_add(cmx_clusters *clusters, cmx_clustered row, cmx_pool *pool)
{
    cmx_clustered *rows =
        row.count > 0 ? cmx_pool_extend(pool, clusters->rows, clusters->n, sizeof *rows) : NULL;

    if (!rows)
        return;
    clusters->rows = rows;
    rows[clusters->n++] = row;
    if (row.cluster >= clusters->n_clusters)
        clusters->n_clusters = row.cluster + 1;
}
