#include "rules/steps.h"

enum { MOST_STEPS = 1 << 16 };

int cmx_step_of(const cmx_sample *sample, const cmx_class *c)
{
    return (int)lrint((c->value - sample->classes->value) / sample->width);
}

cmx_steps cmx_steps_of(const cmx_sample *sample, double scale, cmx_pool *pool)
{
    const cmx_class *last = &sample->classes[sample->n_classes - 1];
    cmx_steps steps = {.first = sample->classes->value / sample->width, .least = INFINITY};

    if (!(sample->width > 0) || last->value - sample->classes->value >= MOST_STEPS * sample->width)
        return steps;

    int n = cmx_step_of(sample, last) + 1;
    steps.counts = cmx_pool_alloc(pool, (size_t)n, sizeof *steps.counts);
    if (!steps.counts)
        return steps;
    steps.n = n;
    for (const cmx_class *c = sample->classes; c <= last; c++)
        if (c->count > 0 && !cmx_class_is_open(c)) {
            steps.counts[cmx_step_of(sample, c)] += scale * c->count;
            steps.least = cmx_min(steps.least, scale * c->count);
        }
    return steps;
}

double cmx_typical_around(const cmx_steps *steps, int i, int near, int far)
{
    double a = cmx_count_at(steps, i - near), b = cmx_count_at(steps, i + near);
    double c = cmx_count_at(steps, i - far), d = cmx_count_at(steps, i + far);

    return (cmx_max(cmx_min(a, b), cmx_min(c, d)) + cmx_min(cmx_max(a, b), cmx_max(c, d))) / 2;
}
