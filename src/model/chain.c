#include "model/chain.h"

#include "base/vector.h"

#include <string.h>

void cmx_derivatives_clear(cmx_derivatives *derivatives, int n)
{
    for (int p = 0; p < n; p++)
        derivatives->gradient[p] = derivatives->stiffness[p] = 0;
    memset(derivatives->hessian, 0, (size_t)(n * n) * sizeof *derivatives->hessian);
}

CMX_INLINE void add_scaled(double *restrict to, double scale, const double *restrict from, int n)
{
#pragma omp simd
    for (int i = 0; i < n; i++)
        to[i] += scale * from[i];
}

/* J'H is transposed before the second product, so that both run along rows. */
CMX_VECTORISED static void add_sandwich(const cmx_jacobian *jacobian,
                                        const cmx_cohort_derivatives *by_cohort, double *hessian)
{
    int n = jacobian->n, coordinates = CMX_PER_COHORT * by_cohort->k;
    double half[CMX_MAX_PARAMETERS * CMX_MAX_COORDINATES];
    double turned[CMX_MAX_PARAMETERS * CMX_MAX_COORDINATES];
    const struct cmx_link *end = jacobian->links + jacobian->n_links;

    memset(half, 0, (size_t)(n * coordinates) * sizeof *half);
    for (const struct cmx_link *link = jacobian->links; link < end; link++)
        add_scaled(half + link->parameter * coordinates, link->value,
                   by_cohort->hessian[link->coordinate], coordinates);
    for (int p = 0; p < n; p++)
        for (int c = 0; c < coordinates; c++)
            turned[c * n + p] = half[p * coordinates + c];
    for (const struct cmx_link *link = jacobian->links; link < end; link++)
        add_scaled(hessian + link->parameter * n, link->value, turned + link->coordinate * n, n);
}

void cmx_chain(const cmx_jacobian *jacobian, const cmx_cohort_derivatives *by_cohort,
               cmx_derivatives *sum)
{
    add_sandwich(jacobian, by_cohort, sum->hessian);
    for (int i = 0; i < jacobian->n_links; i++) {
        const struct cmx_link *link = &jacobian->links[i];

        sum->gradient[link->parameter] += link->value * by_cohort->gradient[link->coordinate];
        sum->stiffness[link->parameter] +=
            link->value * link->value * by_cohort->stiffness[link->coordinate];
    }
}
