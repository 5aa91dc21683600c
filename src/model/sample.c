#include "model/sample.h"

#include "base/vector.h"

#include <math.h>

double cmx_sample_total(const cmx_sample *sample)
{
    double total = 0;

    for (size_t i = 0; i < sample->n_classes; i++)
        total += sample->classes[i].count;
    return total;
}

double cmx_sample_known(const cmx_sample *sample, int g)
{
    double total = 0;

    for (size_t i = 0; i < sample->n_classes; i++)
        total += sample->known[i * (size_t)sample->n_groups + (size_t)g];
    return total;
}

double cmx_class_known(const cmx_sample *sample, size_t i)
{
    double total = 0;

    for (int g = 0; sample->known && g < sample->n_groups; g++)
        total += sample->known[i * (size_t)sample->n_groups + (size_t)g];
    return total;
}

double cmx_sample_mean(const cmx_sample *sample)
{
    double sum = 0;

    for (size_t i = 0; i < sample->n_classes; i++)
        sum += sample->classes[i].count * sample->classes[i].value;
    return sum / cmx_sample_total(sample);
}

size_t cmx_sample_occupied(const cmx_sample *sample)
{
    size_t occupied = 0;

    for (size_t i = 0; i < sample->n_classes; i++)
        occupied += sample->classes[i].count > 0;
    return occupied;
}

bool cmx_sample_is_whole(const cmx_sample *sample)
{
    for (size_t i = 0; i < sample->n_classes; i++) {
        double count = sample->classes[i].count;

        if (count != 1 && fabs(count - rint(count)) > 1e-9 * count)
            return false;
    }
    return true;
}

cmx_sample cmx_sample_slice(const cmx_sample *sample, size_t first, size_t end)
{
    cmx_sample slice = *sample;

    slice.n_classes = end - first;
    if (first > 0) {
        slice.classes += first;
        if (slice.known)
            slice.known += first * (size_t)sample->n_groups;
    }
    return slice;
}

cmx_sample cmx_sample_trim(const cmx_sample *sample)
{
    size_t first = 0, end = sample->n_classes;

    while (first < end && sample->classes[first].count == 0)
        first++;
    while (first < end && sample->classes[end - 1].count == 0)
        end--;
    return cmx_sample_slice(sample, first, end);
}

cmx_interval cmx_class_span(const cmx_sample *sample, size_t index)
{
    const cmx_class *own = &sample->classes[index];
    cmx_interval span = {own->lower, own->upper};
    if (isfinite(span.lower) && isfinite(span.upper))
        return span;

    double width = sample->width > 0 ? sample->width : 0;
    if (sample->n_classes > 1) {
        const cmx_class *neighbour = index == 0 ? own + 1 : own - 1;

        if (isfinite(neighbour->upper - neighbour->lower))
            width = neighbour->upper - neighbour->lower;
    }
    if (isinf(span.lower) && isinf(span.upper))
        return (cmx_interval){own->value - width / 2, own->value + width / 2};
    if (isinf(span.upper))
        return (cmx_interval){span.lower, span.lower + width};
    /* Positive sizes stay positive, so that the gamma and lognormal families still apply. */
    return (cmx_interval){span.upper > 0 ? cmx_max(span.upper - width, 0) : span.upper - width,
                          span.upper};
}

cmx_interval cmx_sample_span(const cmx_sample *sample)
{
    return (cmx_interval){cmx_class_span(sample, 0).lower,
                          cmx_class_span(sample, sample->n_classes - 1).upper};
}

double cmx_sample_quantile(const cmx_sample *sample, double share)
{
    double wanted = share * cmx_sample_total(sample);

    for (size_t i = 0; i < sample->n_classes; i++) {
        double count = sample->classes[i].count;

        if (count > 0 && wanted <= count) {
            cmx_interval span = cmx_class_span(sample, i);
            return span.lower + (span.upper - span.lower) * wanted / count;
        }
        wanted -= count;
    }
    return cmx_sample_span(sample).upper;
}

double cmx_sample_step(const cmx_sample *sample)
{
    if (!isnan(sample->width))
        return sample->width;

    double step = INFINITY;
    for (size_t i = 0; i < sample->n_classes; i++)
        step = cmx_min(step, sample->classes[i].upper - sample->classes[i].lower);
    return isfinite(step) ? step : 0;
}

const cmx_class *cmx_first_closed(const cmx_sample *sample)
{
    if (isinf(sample->classes->lower) && sample->n_classes > 1)
        return &sample->classes[1];
    return sample->classes;
}

double cmx_all_known(const cmx_sample *sample)
{
    double total = 0;

    for (size_t i = 0; i < sample->n_classes; i++)
        total += cmx_class_known(sample, i);
    return total;
}
double cmx_count_with_label(const cmx_sample *sample, size_t i, int label)
{
    double count = sample->classes[i].count;
    if (!sample->known)
        return count;

    if (label > 0)
        return sample->known[i * (size_t)sample->n_groups + (size_t)label - 1];
    count -= cmx_class_known(sample, i);
    return fabs(count) > 1e-9 * sample->classes[i].count ? count : 0;
}
