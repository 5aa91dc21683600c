#include "infer/simulate.h"

#include "base/random.h"

#include <math.h>

/* Classes finer than this lose under 0.1% of the information (Sheppard's correction). */
enum { CLASSES_PER_SD = 10, MOST_CLASSES = 4096 };
static const double furthest_sds = 6;

cmx_population cmx_population_like(const cmx_mixture *mixture, const cmx_sample *like)
{
    const cmx_class *first = like->classes, *last = first + like->n_classes - 1;

    return (cmx_population){*mixture,
                            like->gear,
                            cmx_sample_step(like),
                            first->upper,
                            {isinf(first->lower) ? first->upper : -INFINITY,
                             isinf(last->upper) ? last->lower : INFINITY}};
}

/* Where the animals lie that are caught, and not pooled. */
static cmx_interval span_of(const cmx_population *p, const cmx_density *density)
{
    cmx_interval span = {INFINITY, -INFINITY}, reach = cmx_gear_reach(&p->gear);

    for (const cmx_component *c = density->components; c < density->components + density->k; c++) {
        cmx_interval own = c->family->neighbourhood(c, furthest_sds);

        span = (cmx_interval){cmx_min(span.lower, own.lower), cmx_max(span.upper, own.upper)};
    }
    return (cmx_interval){cmx_max(span.lower, cmx_max(reach.lower, p->pooled.lower)),
                          cmx_min(span.upper, cmx_min(reach.upper, p->pooled.upper))};
}

/* A whole number of the steps in which sizes are recorded. */
static double width_for(const cmx_population *p, cmx_interval span)
{
    double width = INFINITY, least = (span.upper - span.lower) / MOST_CLASSES;

    for (int j = 0; j < p->mixture.k; j++)
        width = cmx_min(width, p->mixture.cohorts[j].sd / CLASSES_PER_SD);
    if (p->step > 0)
        return p->step * cmx_max(floor(width / p->step), ceil(least / p->step));
    return cmx_max(width, least);
}

static void add_class(cmx_simulator *s, const cmx_density *density, double lower, double upper)
{
    cmx_interval reach = cmx_gear_reach(&s->classes.gear);
    double chance = 0, value = isinf(lower) ? upper : isinf(upper) ? lower : (lower + upper) / 2;

    for (int j = 0; j < density->k; j++)
        chance +=
            density->weight[j] * cmx_gear_catches_within(&s->classes.gear, &density->components[j],
                                                         (cmx_interval){lower, upper});
    s->chances[s->classes.n_classes] = chance;
    s->classes.classes[s->classes.n_classes++] =
        (cmx_class){cmx_max(lower, reach.lower), cmx_min(upper, reach.upper), value, chance, 0, 0};
}

bool cmx_simulator_init(cmx_simulator *s, const cmx_population *p, cmx_pool *pool)
{
    cmx_density density;

    cmx_density_init(&density, &p->mixture);
    cmx_interval span = span_of(p, &density);
    double width = width_for(p, span), edge = isfinite(p->pooled.lower) ? p->pooled.lower : p->edge;
    double start = edge + width * floor((span.lower - edge) / width + 1e-6);
    size_t n = (size_t)cmx_max(ceil((span.upper - start) / width - 1e-6), 0);

    *s = (cmx_simulator){
        {cmx_pool_alloc(pool, n + 2, sizeof(cmx_class)), .width = width, .gear = p->gear},
        cmx_pool_alloc(pool, n + 2, sizeof(double)),
        p->step};
    if (!s->classes.classes || !s->chances)
        return false;
    if (isfinite(p->pooled.lower))
        add_class(s, &density, -INFINITY, start);
    for (size_t i = 0; i < n; i++)
        add_class(s, &density, start + (double)i * width, start + (double)(i + 1) * width);
    if (isfinite(p->pooled.upper))
        add_class(s, &density, start + (double)n * width, INFINITY);
    return true;
}

bool cmx_simulate_and_fit(const cmx_simulator *s, double animals, uint32_t stream,
                          const cmx_plan *plan, cmx_pool *pool, cmx_problem *problem,
                          cmx_search *search)
{
    cmx_sample sample = s->classes;
    double *counts = cmx_pool_alloc(pool, sample.n_classes, sizeof *counts);
    cmx_random random;

    sample.classes = cmx_pool_copy(pool, sample.classes, sample.n_classes, sizeof *sample.classes);
    if (!counts || !sample.classes)
        return false;
    cmx_multinomial(cmx_random_start(&random, plan->seed, stream), s->chances, sample.n_classes,
                    rint(animals), counts);
    for (size_t i = 0; i < sample.n_classes; i++)
        sample.classes[i].count = counts[i];
    sample = cmx_sample_trim(&sample);
    return sample.n_classes > 1 && cmx_problem_init(problem, &sample, 1, s->step, pool) &&
           cmx_search_models(problem, plan, (cmx_hints){0}, pool, search) &&
           search->selection.n > 0;
}
