#include "traits/cloud.h"

#include "base/matrix.h"
#include "base/vector.h"

#include <math.h>
#include <string.h>

enum { SQUARE = CMX_MAX_TRAITS * CMX_MAX_TRAITS };

static void add_point(cmx_cloud *cloud, const double *x, double count, int label)
{
    cmx_batch *batch = &cloud->batches[cloud->n_points++ / CMX_BATCH];

    for (int t = 0; t < cloud->d; t++)
        batch->x[t][batch->size] = x[t];
    batch->count[batch->size] = count;
    batch->label[batch->size++] = label;
    batch->has_labels |= label > 0;
    cloud->n_batches = (size_t)(batch - cloud->batches) + 1;
    cloud->total += count;
}

static void read_point(const cmx_cloud *cloud, size_t point, double *x)
{
    for (int t = 0; t < cloud->d; t++)
        x[t] = cloud->batches[point / CMX_BATCH].x[t][point % CMX_BATCH];
}

static void add_animals(cmx_cloud *cloud, const cmx_animals *animals, double scale)
{
    int d = cloud->d;

    for (size_t i = 0; i < animals->n; i++) {
        const double *traits = cmx_traits_of(animals, i);
        double x[CMX_MAX_TRAITS] = {0}, count = scale * animals->rows[i].count;

        for (int t = 0; t < d; t++) {
            double step = animals->step[t] / (cloud->family->positive ? traits[t] : 1);

            x[t] = cloud->family->positive ? log(traits[t]) : traits[t];
            cloud->origin[t] += count * x[t];
            cloud->rounding[t * d + t] += count * step * step / 12;
            cloud->log_jacobian -= cloud->family->positive ? count * x[t] : 0;
        }
        add_point(cloud, x, count, animals->rows[i].label);
    }
    for (int t = 0; t < d; t++) {
        cloud->origin[t] /= cloud->total;
        cloud->rounding[t * d + t] /= cloud->total;
    }
    cloud->log_jacobian /= cloud->total;
}

static void find_covariance(const cmx_cloud *cloud, double *covariance)
{
    for (size_t i = 0; i < cloud->n_points; i++) {
        double x[CMX_MAX_TRAITS],
            share = cloud->batches[i / CMX_BATCH].count[i % CMX_BATCH] / cloud->total;

        read_point(cloud, i, x);
        for (int a = 0; a < cloud->d; a++) {
            x[a] -= cloud->origin[a];
            for (int b = 0; b <= a; b++)
                covariance[a * cloud->d + b] += share * x[a] * x[b];
        }
    }
}

/* A trait tells nothing new if, given those before it, it varies little more than by rounding. */
static int first_redundant(const cmx_cloud *cloud, const double *covariance)
{
    int d = cloud->d;

    for (int n = 1; n <= d; n++) {
        double leading[SQUARE];

        for (int a = 0; a < n; a++) {
            memcpy(leading + a * n, covariance + a * d, (size_t)n * sizeof *leading);
            leading[a * n + a] -= 1.5 * cloud->rounding[a * d + a] + 1e-9 * covariance[a * d + a] +
                                  cmx_square(1e-12 * cloud->origin[a]);
        }
        if (!cmx_cholesky(leading, n))
            return n - 1;
    }
    return -1;
}

/* Replaces a symmetric matrix M by f(f(M)')', where f changes each row. */
static void transform(const cmx_cloud *cloud, void (*change)(const double *, int, double *),
                      double *matrix)
{
    int d = cloud->d;

    for (int side = 0; side < 2; side++) {
        double turned[SQUARE];

        for (int a = 0; a < d; a++) {
            change(cloud->factor, d, matrix + a * d);
            for (int b = 0; b < d; b++)
                turned[b * d + a] = matrix[a * d + b];
        }
        memcpy(matrix, turned, (size_t)(d * d) * sizeof *matrix);
    }
}

static void multiply_lower(const double *factor, int d, double *x)
{
    for (int a = d - 1; a >= 0; a--) {
        x[a] *= factor[a * d + a];
        for (int b = 0; b < a; b++)
            x[a] += factor[a * d + b] * x[b];
    }
}

static void whiten_point(const cmx_cloud *cloud, double *x)
{
    for (int t = 0; t < cloud->d; t++)
        x[t] -= cloud->origin[t];
    cmx_solve_lower(cloud->factor, cloud->d, x);
}

int cmx_cloud_init(cmx_cloud *cloud, const cmx_animals *animals, const cmx_family *family,
                   double scale, cmx_pool *pool)
{
    *cloud = (cmx_cloud){.family = family,
                         .d = animals->n_traits,
                         .n_groups = animals->n_groups,
                         .known_by_group = animals->known_by_group};
    cloud->batches = cmx_pool_alloc(pool, animals->n / CMX_BATCH + 1, sizeof *cloud->batches);
    if (!cloud->batches)
        return -1;

    add_animals(cloud, animals, scale);
    find_covariance(cloud, cloud->factor);
    int redundant = first_redundant(cloud, cloud->factor);
    if (redundant >= 0)
        return redundant;

    cmx_cholesky(cloud->factor, cloud->d);
    cloud->log_jacobian -= cmx_log_diagonal(cloud->factor, cloud->d);
    transform(cloud, cmx_solve_lower, cloud->rounding);
    for (size_t i = 0; i < cloud->n_points; i++) {
        double x[CMX_MAX_TRAITS] = {0};

        read_point(cloud, i, x);
        whiten_point(cloud, x);
        for (int t = 0; t < cloud->d; t++)
            cloud->batches[i / CMX_BATCH].x[t][i % CMX_BATCH] = x[t];
    }
    return -1;
}

bool cmx_cloud_thin(cmx_cloud *thinned, const cmx_cloud *cloud, size_t most, cmx_pool *pool)
{
    *thinned = *cloud;
    if (cloud->n_points <= most)
        return true;
    thinned->batches = cmx_pool_alloc(pool, most / CMX_BATCH + 1, sizeof *thinned->batches);
    thinned->n_points = 0;
    thinned->total = 0;

    double each = cloud->total / (double)most, owed = each / 2;
    for (size_t i = 0; thinned->batches && i < cloud->n_points && thinned->n_points < most; i++) {
        const cmx_batch *batch = &cloud->batches[i / CMX_BATCH];
        double x[CMX_MAX_TRAITS] = {0};

        owed += batch->count[i % CMX_BATCH];
        if (owed < each)
            continue;
        read_point(cloud, i, x);
        add_point(thinned, x, each * floor(owed / each), batch->label[i % CMX_BATCH]);
        owed = fmod(owed, each);
    }
    return thinned->batches != NULL;
}

bool cmx_cloud_unlabel(cmx_cloud *copy, const cmx_cloud *cloud, const double *hidden,
                       cmx_pool *pool)
{
    *copy = *cloud;
    copy->batches = cmx_pool_alloc(pool, 2 * cloud->n_batches, sizeof *copy->batches);
    copy->n_points = 0;
    copy->total = 0;
    for (size_t i = 0; copy->batches && i < cloud->n_points; i++) {
        const cmx_batch *batch = &cloud->batches[i / CMX_BATCH];
        double x[CMX_MAX_TRAITS] = {0}, rest = batch->count[i % CMX_BATCH] - hidden[i];

        read_point(cloud, i, x);
        if (rest > 0)
            add_point(copy, x, rest, batch->label[i % CMX_BATCH]);
        if (hidden[i] > 0)
            add_point(copy, x, hidden[i], 0);
    }
    return copy->batches != NULL;
}

cmx_group cmx_unwhiten(const cmx_cloud *cloud, const cmx_group *group)
{
    cmx_group plain = *group;

    multiply_lower(cloud->factor, cloud->d, plain.mean);
    for (int t = 0; t < cloud->d; t++)
        plain.mean[t] += cloud->origin[t];
    transform(cloud, multiply_lower, plain.covariance);
    return plain;
}

cmx_group cmx_whiten(const cmx_cloud *cloud, const cmx_group *group)
{
    cmx_group white = *group;

    whiten_point(cloud, white.mean);
    transform(cloud, cmx_solve_lower, white.covariance);
    return white;
}

bool cmx_cloud_pick(cmx_cloud *picked, const cmx_cloud *cloud, const size_t *points, size_t n,
                    cmx_pool *pool)
{
    *picked = *cloud;
    picked->batches = cmx_pool_alloc(pool, n / CMX_BATCH + 1, sizeof *picked->batches);
    picked->n_points = picked->n_batches = 0;
    picked->total = 0;
    for (const size_t *point = points; picked->batches && point < points + n; point++) {
        const cmx_batch *batch = &cloud->batches[*point / CMX_BATCH];
        double x[CMX_MAX_TRAITS] = {0};

        read_point(cloud, *point, x);
        add_point(picked, x, batch->count[*point % CMX_BATCH], batch->label[*point % CMX_BATCH]);
    }
    return picked->batches != NULL;
}

void cmx_cloud_tally(const cmx_cloud *cloud, double animals[CMX_MAX_COHORTS + 1])
{
    memset(animals, 0, (CMX_MAX_COHORTS + 1) * sizeof *animals);
    for (const cmx_batch *b = cloud->batches; b < cloud->batches + cloud->n_batches; b++)
        for (int i = 0; i < b->size; i++)
            animals[b->label[i]] += b->count[i];
}

double cmx_cloud_point(const cmx_cloud *cloud, size_t point, const cmx_groups *white, double *x,
                       double *membership)
{
    const cmx_batch *batch = &cloud->batches[point / CMX_BATCH];
    int label = batch->label[point % CMX_BATCH];

    read_point(cloud, point, x);
    if (!label)
        cmx_membership_on_own_scale(white, x, membership);
    for (int j = 0; label && j < white->k; j++)
        membership[j] = white->groups[j].label == label;
    return batch->count[point % CMX_BATCH];
}
