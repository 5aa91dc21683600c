#include "support.h"

#include "base/order.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

void check_near(double got, double want, double within, const char *what, int line)
{
    if (!(fabs(got - want) <= within))
        fail_msg("line %d: %s is %.12g, not %.12g within %g", line, what, got, want, within);
}

/* By bisection, with the C library's gamma function. */
static double weibull_shape(const cmx_cohort *c)
{
    double low = 0.1, high = 1e4;

    for (int step = 0; step < 60; step++) {
        double shape = sqrt(low * high);
        bool too_wide =
            tgamma(1 + 2 / shape) / pow(tgamma(1 + 1 / shape), 2) > 1 + pow(c->sd / c->mean, 2);
        *(too_wide ? &low : &high) = shape;
    }
    return low;
}

static double weibull_scale(const cmx_cohort *c)
{
    return c->mean / tgamma(1 + 1 / weibull_shape(c));
}

double reference_cdf(const cmx_family *family, const cmx_cohort *c, double size)
{
    double cv2 = pow(c->sd / c->mean, 2);

    if (isinf(size) || (family->positive && size <= 0))
        return size > 0;
    if (family == &cmx_gamma)
        return gsl_cdf_gamma_P(size, 1 / cv2, c->mean * cv2);
    if (family == &cmx_lognormal)
        return gsl_cdf_lognormal_P(size, log(c->mean) - log1p(cv2) / 2, sqrt(log1p(cv2)));
    if (family == &cmx_weibull)
        return gsl_cdf_weibull_P(size, weibull_scale(c), weibull_shape(c));
    return gsl_cdf_gaussian_P(size - c->mean, c->sd);
}

static double draw(const cmx_mixture *truth, const gsl_rng *rng)
{
    const cmx_cohort *c = truth->cohorts;
    double left = gsl_rng_uniform(rng);

    while (c + 1 < truth->cohorts + truth->k && left > c->weight)
        left -= c++->weight;
    double cv2 = pow(c->sd / c->mean, 2);
    if (truth->family == &cmx_gamma)
        return gsl_ran_gamma(rng, 1 / cv2, c->mean * cv2);
    if (truth->family == &cmx_lognormal)
        return gsl_ran_lognormal(rng, log(c->mean) - log1p(cv2) / 2, sqrt(log1p(cv2)));
    if (truth->family == &cmx_weibull)
        return gsl_ran_weibull(rng, weibull_scale(c), weibull_shape(c));
    return c->mean + gsl_ran_gaussian(rng, c->sd);
}

static cmx_sample empty_sample(size_t room, double width, cmx_pool *pool)
{
    return (cmx_sample){cmx_pool_alloc(pool, room, sizeof(cmx_class)), 0, width,
                        .gear = CMX_PERFECT_GEAR};
}

static void add(cmx_sample *sample, double size, double count)
{
    if (sample->n_classes == 0 || sample->classes[sample->n_classes - 1].value != size)
        sample->classes[sample->n_classes++] =
            (cmx_class){size - sample->width / 2, size + sample->width / 2, .value = size};
    sample->classes[sample->n_classes - 1].count += count;
}

cmx_sample simulate(const cmx_mixture *truth, size_t n, double width, const gsl_rng *rng,
                    cmx_pool *pool)
{
    cmx_ranked *sizes = cmx_pool_alloc(pool, 2 * n, sizeof *sizes);
    cmx_sample sample = empty_sample(n, width, pool);

    for (size_t i = 0; i < n; i++) {
        double size = draw(truth, rng);

        sizes[i].value = width > 0 ? width * rint(size / width) : size;
    }
    cmx_sort_ranked(sizes, sizes + n, n);
    for (size_t i = 0; i < n; i++)
        add(&sample, sizes[i].value, 1);
    return sample;
}

cmx_sample tabulate(double first, const double *counts, size_t n, cmx_pool *pool)
{
    cmx_sample sample = empty_sample(n, 1, pool);

    for (size_t i = 0; i < n; i++)
        add(&sample, first + (double)i, counts[i]);
    return sample;
}
