#include "traits/starts.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

/* Writes C v, and returns v' C v. */
static double stretch(const cmx_group *g, int d, const double *v, double *stretched)
{
    double variance = 0;

    for (int a = 0; a < d; a++) {
        stretched[a] = 0;
        for (int b = 0; b < d; b++)
            stretched[a] += g->covariance[a * d + b] * v[b];
        variance += v[a] * stretched[a];
    }
    return variance;
}

void cmx_groups_start_split(cmx_groups *start, int j, const gsl_rng *rng)
{
    cmx_group *own = &start->groups[j], *twin = &start->groups[start->k++];
    double axis[CMX_MAX_TRAITS], shift[CMX_MAX_TRAITS] = {0};
    int d = start->d;

    /* The first whitened axis is the first trait: body size, most often. */
    for (int a = 0; a < d; a++)
        axis[a] = rng ? gsl_ran_gaussian_ziggurat(rng, 1) : 0.1;
    if (!rng)
        axis[0] = 1;
    for (int power = 0; !rng && power < 8; power++) {
        stretch(own, d, axis, shift);
        memcpy(axis, shift, sizeof axis);
    }

    /* The halves keep the group's mean and covariance. */
    double scale = 0.8 / sqrt(stretch(own, d, axis, shift));
    own->weight /= 2;
    for (int i = 0; i < d * d; i++)
        own->covariance[i] -= scale * scale * shift[i / d] * shift[i % d];
    *twin = *own;
    twin->label = 0;
    for (int a = 0; a < d; a++) {
        own->mean[a] -= scale * shift[a];
        twin->mean[a] += scale * shift[a];
    }
}

static void start_round(const cmx_cloud *cloud, int k, double variance, cmx_groups *start)
{
    start->family = cloud->family;
    start->k = k;
    start->d = cloud->d;
    for (int j = 0; j < k; j++) {
        start->groups[j] = (cmx_group){.weight = 1.0 / k};
        for (int a = 0; a < cloud->d; a++)
            start->groups[j].covariance[a * cloud->d + a] = variance;
    }
}

void cmx_groups_start_random(const cmx_cloud *cloud, int k, const gsl_rng *rng, cmx_groups *start)
{
    start_round(cloud, k, 0.7, start);
    for (int j = 0; j < k; j++) {
        size_t point = gsl_rng_uniform_int(rng, (unsigned long)cloud->n_points);

        for (int a = 0; a < cloud->d; a++)
            start->groups[j].mean[a] = cloud->batches[point / CMX_BATCH].x[a][point % CMX_BATCH];
    }
}

void cmx_groups_start_first(const cmx_cloud *cloud, cmx_groups *start)
{
    double counts[CMX_MAX_COHORTS] = {0};

    start_round(cloud, cloud->n_groups ? cloud->n_groups : 1, cloud->n_groups ? 0.5 : 1, start);
    for (const cmx_batch *b = cloud->batches; b < cloud->batches + cloud->n_batches; b++)
        for (int i = 0; b->has_labels && i < b->size; i++) {
            if (!b->label[i])
                continue;

            cmx_group *g = &start->groups[b->label[i] - 1];
            double seen = counts[b->label[i] - 1] += b->count[i];
            g->label = b->label[i];
            for (int a = 0; a < cloud->d; a++)
                g->mean[a] += (b->x[a][i] - g->mean[a]) * b->count[i] / seen;
        }
}
