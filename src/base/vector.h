/* Array arithmetic that uses the widest instructions the processor has. */
#ifndef CMX_BASE_VECTOR_H
#define CMX_BASE_VECTOR_H

#include <stddef.h>

/* Compiles a function once per instruction set; the loader picks one. configure finds the list. */
#ifdef CMX_CLONE_TARGETS
#define CMX_VECTORISED __attribute__((target_clones(CMX_CLONE_TARGETS)))
#else
#define CMX_VECTORISED
#endif

/* For helpers of a CMX_VECTORISED function, which share its instructions only when inlined. */
#define CMX_INLINE static inline __attribute__((always_inline))

/* Unlike fmin and fmax these become one instruction. They assume no NaN. */
CMX_INLINE double cmx_min(double a, double b)
{
    return a < b ? a : b;
}

CMX_INLINE double cmx_max(double a, double b)
{
    return a > b ? a : b;
}

CMX_INLINE double cmx_clamp(double x, double lower, double upper)
{
    return cmx_min(cmx_max(x, lower), upper);
}

CMX_INLINE double cmx_square(double x)
{
    return x * x;
}

CMX_INLINE double cmx_dot(const double *restrict x, const double *restrict y, int n)
{
    double sum = 0;

#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

void cmx_exp_each(double *values, size_t n);
void cmx_log_each(double *values, size_t n);

/* Turns logs of proportions into proportions that sum to 1; returns the log of their old sum. */
double cmx_softmax(double *values, int n);

/* The index of the first largest value. */
int cmx_largest(const double *values, int n);

#endif
