#include "fit/starts.h"

#include "base/vector.h"
#include "model/kernel.h"

#include <math.h>

static cmx_mixture with_cohort(const cmx_mixture *parent, double weight, double mean, double sd)
{
    cmx_mixture start = *parent;

    for (int j = 0; j < start.k; j++)
        start.cohorts[j].weight *= 1 - weight;
    start.cohorts[start.k++] = (cmx_cohort){weight, mean, sd, 0};
    cmx_mixture_sort(&start);
    return start;
}

cmx_mixture cmx_start_split(const cmx_mixture *parent, int j)
{
    cmx_mixture start = *parent;
    cmx_cohort *lower = &start.cohorts[j], *upper = &start.cohorts[start.k++];
    /* The halves keep the cohort's mean and variance, and a positive mean stays positive. */
    double shift = lower->mean > 0 ? cmx_min(0.7 * lower->sd, 0.7 * lower->mean) : 0.7 * lower->sd;

    lower->weight /= 2;
    lower->sd = sqrt(cmx_square(lower->sd) - cmx_square(shift));
    *upper = (cmx_cohort){lower->weight, lower->mean + shift, lower->sd, 0};
    lower->mean -= shift;
    cmx_mixture_sort(&start);
    return start;
}

cmx_mixture cmx_start_in_tail(const cmx_problem *problem, const cmx_mixture *parent, bool upper)
{
    const cmx_cohort *outer = &parent->cohorts[upper ? parent->k - 1 : 0];
    double share = cmx_min(cmx_max(0.02 * outer->weight, 1 / problem->coarse.total), 0.2);

    return with_cohort(
        parent, share,
        cmx_sample_quantile(&problem->coarse_sample, upper ? 1 - share / 2 : share / 2), outer->sd);
}

cmx_mixture cmx_start_at_bump(const cmx_problem *problem, const cmx_mixture *parent, int reach)
{
    const cmx_grid *grid = &problem->coarse;
    double best = -INFINITY;
    cmx_cohort bump = parent->cohorts[0];
    cmx_density density;

    for (size_t t = 0; t < grid->n_tiles && cmx_density_init(&density, parent); t++) {
        const cmx_tile *tile = &grid->tiles[t];
        cmx_integrals in;

        cmx_integrate_tile(tile, &density, true, CMX_VALUE, &in);
        cmx_exp_each(in.log_density, (size_t)tile->padded);
        for (int i = reach + 1; tile->label == 0 && i + reach + 1 < tile->size; i++) {
            /* Each class takes half the gap to its neighbours, since an exact size has no width. */
            double lower = (tile->upper[i - reach - 1] + tile->lower[i - reach]) / 2;
            double upper = (tile->upper[i + reach] + tile->lower[i + reach + 1]) / 2;
            double observed = 0, height = 0;
            for (int near = i - reach; near <= i + reach; near++) {
                observed += tile->count[near];
                height += in.log_density[near] / (2 * reach + 1);
            }

            double expected = grid->total * height * (upper - lower);
            double surprise = sqrt(cmx_max(observed, 0)) - sqrt(expected);
            if (surprise > best) {
                best = surprise;
                bump = (cmx_cohort){(observed - expected) / grid->total, (lower + upper) / 2,
                                    (upper - lower) / 3, 0};
            }
        }
    }
    return with_cohort(parent, cmx_clamp(bump.weight, 1e-4, 0.5), bump.mean, bump.sd);
}

typedef struct {
    double count, sum, squares; /* about some centre */
} moments;

static void add_class(moments *m, const cmx_sample *sample, size_t i, double count, double centre)
{
    cmx_interval span = cmx_class_span(sample, i);
    double offset = (span.lower + span.upper) / 2 - centre;

    m->count += count;
    m->sum += count * offset;
    m->squares += count * (offset * offset + cmx_square(span.upper - span.lower) / 12);
}

/* Each SD borrows from the pooled one, which is all that a nearly empty cohort has. */
static void set_weights_and_sds(const cmx_problem *problem, const moments *m, cmx_mixture *start)
{
    double total = 0, pooled = 0;

    for (int j = 0; j < start->k; j++) {
        total += m[j].count;
        pooled += m[j].squares;
    }
    pooled = cmx_max(pooled / total, cmx_square(problem->limits.sd.lower));
    for (int j = 0; j < start->k; j++) {
        double prior = 0.05 * total / start->k;

        start->cohorts[j].weight = (m[j].count + prior) / (1.05 * total);
        start->cohorts[j].sd = sqrt((m[j].squares + prior * pooled) / (m[j].count + prior));
    }
}

cmx_mixture cmx_start_at(const cmx_problem *problem, const double *means, int k)
{
    const cmx_sample *sample = &problem->coarse_sample;
    cmx_mixture start = {.k = k};
    moments m[CMX_MAX_COHORTS] = {{0}};
    int nearest = 0;

    for (int j = 0; j < k; j++)
        start.cohorts[j].mean = means[j];
    for (size_t i = 0; i < sample->n_classes; i++) {
        while (nearest + 1 < k &&
               2 * sample->classes[i].value > means[nearest] + means[nearest + 1])
            nearest++;
        add_class(&m[nearest], sample, i, sample->classes[i].count, means[nearest]);
    }
    set_weights_and_sds(problem, m, &start);
    return start;
}

static double blended_size(const cmx_sample *sample, double position, double evenness)
{
    cmx_interval span = cmx_sample_span(sample);

    return (1 - evenness) * cmx_sample_quantile(sample, position) +
           evenness * (span.lower + position * (span.upper - span.lower));
}

cmx_mixture cmx_start_spaced(const cmx_problem *problem, int k, double evenness)
{
    double means[CMX_MAX_COHORTS] = {0};

    for (int j = 0; j < k; j++)
        means[j] = blended_size(&problem->coarse_sample, (j + 0.5) / k, evenness);
    return cmx_start_at(problem, means, k);
}

cmx_mixture cmx_start_random(const cmx_problem *problem, int k, const gsl_rng *rng)
{
    /* Sums of random gaps come sorted; two uniforms per gap keep the means from crowding. */
    double means[CMX_MAX_COHORTS] = {0}, position = 0, evenness = gsl_rng_uniform(rng);

    for (int j = 0; j < k; j++) {
        position += gsl_rng_uniform_pos(rng) + (j > 0 ? gsl_rng_uniform(rng) : 0);
        means[j] = position;
    }
    position += gsl_rng_uniform_pos(rng);
    for (int j = 0; j < k; j++)
        means[j] = blended_size(&problem->coarse_sample, means[j] / position, evenness);
    return cmx_start_at(problem, means, k);
}

cmx_mixture cmx_start_known(const cmx_problem *problem)
{
    const cmx_sample *sample = &problem->coarse_sample;
    cmx_mixture start = {.k = sample->n_groups};
    moments m[CMX_MAX_COHORTS] = {{0}};

    for (int g = 0; g < start.k; g++) {
        cmx_cohort *cohort = &start.cohorts[g];

        /* The first pass finds the mean, and the second the spread about it. */
        for (int pass = 0; pass < 2; pass++) {
            m[g] = (moments){0};
            for (size_t i = 0; i < sample->n_classes; i++)
                add_class(&m[g], sample, i, sample->known[i * (size_t)start.k + (size_t)g],
                          cohort->mean);
            cohort->mean += m[g].sum / m[g].count;
        }
        cohort->label = g + 1;
    }
    set_weights_and_sds(problem, m, &start);
    /* A few old animals may happen to be small. */
    for (int g = 1; sample->ages && g < start.k; g++)
        start.cohorts[g].mean = cmx_max(start.cohorts[g].mean, 1.03 * start.cohorts[g - 1].mean);
    cmx_mixture_sort(&start);
    return start;
}

void cmx_start_respect_fixed(const cmx_model *model, cmx_mixture *start)
{
    double below = -INFINITY;

    for (int j = 0; model->fixed && j < start->k; j++) {
        cmx_cohort *cohort = &start->cohorts[j];
        int next = j;

        while (next < start->k && !cmx_model_holds(model, CMX_MEANS, next))
            next++;
        double above = next < start->k ? model->fixed->value[CMX_MEANS][next] : INFINITY;
        if (next == j)
            cohort->mean = above;
        else if (cohort->mean <= below || cohort->mean >= above)
            cohort->mean = isinf(above)   ? below + cohort->sd
                           : isinf(below) ? above - cmx_min(cohort->sd, fabs(above) / 2)
                                          : (below + above) / 2;
        below = cohort->mean;
    }
}

void cmx_start_label(const cmx_problem *problem, cmx_mixture *start)
{
    bool labelled = !problem->sample.known;

    for (int j = 0; j < start->k; j++)
        labelled |= start->cohorts[j].label > 0;
    if (labelled)
        return;

    cmx_mixture known = cmx_start_known(problem);
    for (int g = 0, at = 0; g < known.k; g++, at++) {
        while (start->k - at > known.k - g &&
               start->cohorts[at].mean + start->cohorts[at + 1].mean < 2 * known.cohorts[g].mean)
            at++;
        start->cohorts[at].label = known.cohorts[g].label;
    }
}
