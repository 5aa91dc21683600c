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

#define CMX_PI 3.14159265358979323846
#define CMX_LOG_ROOT_TWO_PI 0.91893853320467274

/* Unlike fmin and fmax these become one instruction. They assume no NaN. */
CMX_INLINE double cmx_min(double a, double b)
{
    return a < b ? a : b;
}

CMX_INLINE double cmx_max(double a, double b)
{
    return a > b ? a : b;
}

CMX_INLINE int cmx_min_int(int a, int b)
{
    return a < b ? a : b;
}

CMX_INLINE int cmx_max_int(int a, int b)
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

static inline long long cmx_common_divisor(long long a, long long b)
{
    while (b != 0) {
        long long rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Four numbers at once, on any processor: the compiler splits them where it must. Sums kept in
 * these stay in registers, which GCC's own reductions do not. */
enum { CMX_LANES = 4 };
typedef double cmx_lanes
    __attribute__((vector_size(CMX_LANES * sizeof(double)), aligned(sizeof(double)), may_alias));

#define CMX_AT(numbers) (*(cmx_lanes *)(numbers))
#define CMX_FROM(numbers) (*(const cmx_lanes *)(numbers))
#define CMX_SUM(lanes) (((lanes)[0] + (lanes)[2]) + ((lanes)[1] + (lanes)[3]))

CMX_INLINE double cmx_dot(const double *x, const double *y, int n)
{
    cmx_lanes even = {0}, odd = {0};
    double rest = 0;
    int i = 0;

    for (; i + 2 * CMX_LANES <= n; i += 2 * CMX_LANES) {
        even += CMX_FROM(x + i) * CMX_FROM(y + i);
        odd += CMX_FROM(x + i + CMX_LANES) * CMX_FROM(y + i + CMX_LANES);
    }
    for (; i < n; i++)
        rest += x[i] * y[i];
    even += odd;
    return CMX_SUM(even) + rest;
}

void cmx_exp_each(double *values, size_t n);
void cmx_log_each(double *values, size_t n);

/* Turns logs of proportions into proportions that sum to 1; returns the log of their old sum. */
double cmx_softmax(double *values, int n);

/* The index of the first largest value. */
int cmx_largest(const double *values, int n);

#endif
