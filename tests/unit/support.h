/* What the unit tests share. */
#ifndef CMX_TESTS_SUPPORT_H
#define CMX_TESTS_SUPPORT_H

#include "base/pool.h"
#include "base/random.h"
#include "model/mixture.h"
#include "model/sample.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

/* Defines a test whose `pool` is freed after it, and whose `rng` is seeded. */
#define TEST(name)                                                                                 \
    static void name##_body(cmx_pool *pool __attribute__((unused)),                                \
                            const gsl_rng *rng __attribute__((unused)));                           \
    static void name(void **state)                                                                 \
    {                                                                                              \
        cmx_pool pool = {0};                                                                       \
        cmx_random random;                                                                         \
        (void)state;                                                                               \
        name##_body(&pool, cmx_random_start(&random, 1, sizeof #name));                            \
        cmx_pool_free(&pool);                                                                      \
    }                                                                                              \
    static void name##_body(cmx_pool *pool __attribute__((unused)),                                \
                            const gsl_rng *rng __attribute__((unused)))

#define assert_near(got, want, within) check_near(got, want, within, #got, __LINE__)

void check_near(double got, double want, double within, const char *what, int line);

/* GSL's distribution function for a cohort. */
double reference_cdf(const cmx_family *family, const cmx_cohort *cohort, double size);

/* n animals, rounded to `width` or exact if that is 0. */
cmx_sample simulate(const cmx_mixture *truth, size_t n, double width, const gsl_rng *rng,
                    cmx_pool *pool);

/* Adjoining classes of width 1 with these counts, the first centred on `first`. */
cmx_sample tabulate(double first, const double *counts, size_t n, cmx_pool *pool);

#endif
