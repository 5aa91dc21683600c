#include "read/samples/step.h"

#include "base/vector.h"

#include <math.h>
#include <stdbool.h>

/* Sizes that passed through single precision, such as 10.3000001907, are off by this share. */
static const double single_precision = 1.2e-7;
/* With more steps than this to the largest size, rounding is lost in that error. */
static const double most_steps = 1e6;

static double largest_magnitude(const double *values, size_t n)
{
    double largest = 0;

    for (size_t i = 0; i < n; i++)
        largest = cmx_max(largest, fabs(values[i]));
    return largest;
}

/* The smallest power of ten that makes every value whole; or 0. */
static double whole_multiplier(const double *values, size_t n)
{
    double largest = largest_magnitude(values, n), multiplier = 1;

    for (int power = 0; power < 40; power++) {
        double error = largest * multiplier > most_steps ? 1e-14 : single_precision;
        size_t i = 0;
        if (largest * multiplier > 1e12)
            break;

        while (i < n && fabs(values[i] * multiplier - rint(values[i] * multiplier)) <=
                            error * fabs(values[i] * multiplier))
            i++;
        if (i == n)
            return multiplier;
        multiplier *= 10;
    }
    return 0;
}

double cmx_decimal_unit(const double *values, size_t n)
{
    double multiplier = whole_multiplier(values, n);

    return multiplier > 0 ? 1 / multiplier : 0;
}

static double decimal_step(const double *values, size_t n)
{
    double multiplier = whole_multiplier(values, n);
    long long steps = 0;

    for (size_t i = 1; multiplier > 0 && i < n && steps != 1; i++)
        steps = cmx_common_divisor(llrint(values[i] * multiplier) - llrint(values[0] * multiplier),
                                   steps);
    return steps > 0 ? (double)steps / multiplier : 0;
}

double cmx_class_step(const double *values, size_t n)
{
    double least = INFINITY, noise = 1e-12 * largest_magnitude(values, n);

    for (size_t i = 1; i < n; i++)
        if (values[i] - values[i - 1] > noise)
            least = cmx_min(least, values[i] - values[i - 1]);
    if (isinf(least))
        return n > 0 ? cmx_decimal_unit(values, n) : NAN;

    double span = values[n - 1] - values[0], step = span / rint(span / least);
    for (size_t i = 1; i < n; i++) {
        double steps = (values[i] - values[0]) / step;

        if (fabs(steps - rint(steps)) > 1e-3)
            return NAN;
    }
    /* The decimal step is the same one, without the noise of a subtraction. */
    double decimal = decimal_step(values, n);
    return fabs(decimal - step) < 1e-3 * step ? decimal : step;
}

double cmx_rounding_step(const double *values, size_t n)
{
    if (n == 0)
        return 0;

    double span = values[n - 1] - values[0], step = decimal_step(values, n);
    if (span == 0)
        return cmx_decimal_unit(values, n);
    if (step * 1e3 >= span)
        return step;

    /* Thirds, sixteenths of an inch in mm, or eyepiece units times a calibration factor. */
    double other = n >= 5 ? cmx_class_step(values, n) : NAN;
    if (other * 1e4 >= span)
        return other;
    return step * most_steps >= span ? step : 0;
}
