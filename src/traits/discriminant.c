#include "traits/discriminant.h"

#include <gsl/gsl_eigen.h>
#include <math.h>
#include <string.h>

#include "base/matrix.h"
#include "base/vector.h"

enum { SQUARE = CMX_MAX_TRAITS * CMX_MAX_TRAITS };

double cmx_linear_at(const cmx_linear *function, const cmx_groups *groups, const double *traits)
{
    double sum = function->constant;

    for (int t = 0; t < groups->d; t++)
        sum += function->slopes[t] * (groups->family->positive ? log(traits[t]) : traits[t]);
    return sum;
}

/* The eigenvectors of the covariance between groups, where that within them is the identity. */
static void find_axes(const cmx_groups *groups, const double *factor, const double *centre,
                      cmx_discriminant *found)
{
    int d = groups->d;
    double between[SQUARE] = {0}, vectors[SQUARE] = {0}, values[CMX_MAX_TRAITS] = {0}, total = 0;
    gsl_matrix_view matrix = gsl_matrix_view_array(between, (size_t)d, (size_t)d),
                    columns = gsl_matrix_view_array(vectors, (size_t)d, (size_t)d);
    gsl_vector_view list = gsl_vector_view_array(values, (size_t)d);
    double room[4][CMX_MAX_TRAITS];
    gsl_eigen_symmv_workspace workspace = {(size_t)d, room[0], room[1], room[2], room[3]};

    for (const cmx_group *g = groups->groups; g < groups->groups + groups->k; g++) {
        double offset[CMX_MAX_TRAITS] = {0};

        for (int t = 0; t < d; t++)
            offset[t] = g->mean[t] - centre[t];
        cmx_solve_lower(factor, d, offset);
        total += g->weight * cmx_dot(offset, offset, d);
        for (int i = 0; i < d * d; i++)
            between[i] += g->weight * offset[i / d] * offset[i % d];
    }
    gsl_eigen_symmv(&matrix.matrix, &list.vector, &columns.matrix, &workspace);
    gsl_eigen_symmv_sort(&list.vector, &columns.matrix, GSL_EIGEN_SORT_VAL_DESC);
    found->n_axes = cmx_min_int(d, groups->k - 1);
    for (int i = 0; i < found->n_axes; i++) {
        double *slopes = found->axes[i].slopes;

        for (int t = 0; t < d; t++)
            slopes[t] = vectors[t * d + i];
        cmx_solve_upper(factor, d, slopes);

        /* The last group lies on the positive side. */
        double sign =
            cmx_dot(slopes, groups->groups[groups->k - 1].mean, d) < cmx_dot(slopes, centre, d) ? -1
                                                                                                : 1;

        for (int t = 0; t < d; t++)
            slopes[t] *= sign;
        found->axes[i].constant = -cmx_dot(slopes, centre, d);
        found->explained[i] = values[i] / total;
    }
}

void cmx_discriminate(const cmx_groups *groups, cmx_discriminant *discriminant)
{
    double factor[SQUARE] = {0}, centre[CMX_MAX_TRAITS] = {0};
    int d = groups->d;

    for (const cmx_group *g = groups->groups; g < groups->groups + groups->k; g++) {
        for (int i = 0; i < d * d; i++)
            factor[i] += g->weight * g->covariance[i];
        for (int t = 0; t < d; t++)
            centre[t] += g->weight * g->mean[t];
    }
    cmx_cholesky(factor, d);
    for (int j = 0; j < groups->k; j++) {
        cmx_linear *score = &discriminant->scores[j];

        memcpy(score->slopes, groups->groups[j].mean, sizeof score->slopes);
        cmx_solve(factor, d, score->slopes);
        score->constant =
            log(groups->groups[j].weight) - cmx_dot(score->slopes, groups->groups[j].mean, d) / 2;
    }
    find_axes(groups, factor, centre, discriminant);
}
