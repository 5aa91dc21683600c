/* Animals as points in whitened space, where their traits are uncorrelated and of unit variance.
 * There no unit matters, and body size no longer hides differences in shape. */
#ifndef CMX_TRAITS_CLOUD_H
#define CMX_TRAITS_CLOUD_H

#include "traits/groups.h"

enum { CMX_BATCH = 64 };

typedef struct {
    int size;
    bool has_labels;
    double x[CMX_MAX_TRAITS][CMX_BATCH], count[CMX_BATCH];
    int label[CMX_BATCH];
} cmx_batch;

typedef struct {
    const cmx_family *family;
    int d, n_groups;
    bool known_by_group;
    cmx_batch *batches;
    size_t n_batches, n_points;
    double total;
    double log_jacobian; /* turns an animal's whitened log density into one in the user's units */
    double origin[CMX_MAX_TRAITS];
    double factor[CMX_MAX_TRAITS * CMX_MAX_TRAITS];   /* traits = origin + factor x */
    double rounding[CMX_MAX_TRAITS * CMX_MAX_TRAITS]; /* the covariance that rounding alone gives */
} cmx_cloud;

/* The animals have all their traits. Returns -1, or the first trait that is constant or follows
 * from those before it. Running out of memory marks the pool failed. */
int cmx_cloud_init(cmx_cloud *cloud, const cmx_animals *animals, const cmx_family *family,
                   double scale, cmx_pool *pool);

/* About `most` of the points, evenly picked, with the same total. False without memory. */
bool cmx_cloud_thin(cmx_cloud *thinned, const cmx_cloud *cloud, size_t most, cmx_pool *pool);

/* The same cloud, with `hidden` animals of each point unlabelled. False without memory. */
bool cmx_cloud_unlabel(cmx_cloud *copy, const cmx_cloud *cloud, const double *hidden,
                       cmx_pool *pool);

/* From whitened space back to traits, or their logs; and the reverse. */
cmx_group cmx_unwhiten(const cmx_cloud *cloud, const cmx_group *group);
cmx_group cmx_whiten(const cmx_cloud *cloud, const cmx_group *group);

/* The n listed points alone. False without memory. */
bool cmx_cloud_pick(cmx_cloud *picked, const cmx_cloud *cloud, const size_t *points, size_t n,
                    cmx_pool *pool);

/* The animals with each label, and at 0 those without one. */
void cmx_cloud_tally(const cmx_cloud *cloud, double animals[CMX_MAX_COHORTS + 1]);

/* Writes a point's place, and the chance of each of the whitened groups for it, which is certain if
 * it has a label. Returns its animals. */
double cmx_cloud_point(const cmx_cloud *cloud, size_t point, const cmx_groups *white, double *x,
                       double *membership);

#endif
