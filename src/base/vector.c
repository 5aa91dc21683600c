#include "base/vector.h"

#include <math.h>

/* glibc announces its vector exp and log only under -ffast-math. Clang uses -fveclib instead. */
#if defined HAVE_LIBMVEC && !defined __clang__
#pragma omp declare simd notinbranch
double exp(double);
#pragma omp declare simd notinbranch
double log(double);
#endif

CMX_VECTORISED static void exp_each(double *values, size_t n)
{
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        values[i] = exp(values[i]);
}

CMX_VECTORISED static void log_each(double *values, size_t n)
{
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        values[i] = log(values[i]);
}

/* Clang 14 cannot call a cloned function from another file, so clones are always static. */
void cmx_exp_each(double *values, size_t n)
{
    exp_each(values, n);
}

void cmx_log_each(double *values, size_t n)
{
    log_each(values, n);
}

int cmx_largest(const double *values, int n)
{
    int largest = 0;

    for (int i = 1; i < n; i++)
        if (values[i] > values[largest])
            largest = i;
    return largest;
}

double cmx_softmax(double *values, int n)
{
    int top = cmx_largest(values, n);
    double shift = values[top], sum = 0;

    for (int i = 0; i < n; i++) {
        values[i] = i == top ? 1 : exp(values[i] - shift);
        sum += values[i];
    }
    for (int i = 0; i < n; i++)
        values[i] /= sum;
    return shift + log(sum);
}
