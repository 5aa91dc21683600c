#include "analysis/known.h"

#include <math.h>

/* Keeps the groups that this sample has. Columns of known animals hold real ones, not raised. */
static bool keep_present_groups(const cmx_task *task, cmx_log *log, cmx_prepared *p)
{
    cmx_sample *sample = &p->sample;
    size_t all = (size_t)sample->n_groups, present[CMX_MAX_COHORTS], n = 0;
    double unit = task->dataset->records.roles.known.n > 1 ? 1 / p->scale : 1;

    for (size_t g = 0; g < all; g++) {
        size_t i = 0;

        while (i < sample->n_classes && sample->known[i * all + g] == 0)
            i++;
        if (i < sample->n_classes) {
            present[n++] = g;
            p->label_of[g + 1] = (int)n;
            p->labels[n] = task->dataset->records.labels.names[g];
        }
    }
    double *known = n ? cmx_pool_alloc(&log->pool, sample->n_classes, n * sizeof *known) : NULL;
    double all_known = 0;
    for (size_t i = 0; known && i < sample->n_classes; i++) {
        double sum = 0;

        for (size_t g = 0; g < n; g++)
            sum += known[i * n + g] = unit * sample->known[i * all + present[g]];
        if (p->scale == 1 && sum > sample->classes[i].count * (1 + 1e-9))
            return cmx_give_up(log, CMX_REFUSED,
                               "line %u has more known %s (%g) than its count (%g), which "
                               "should include them.",
                               sample->classes[i].line, log->noun, sum, sample->classes[i].count);
        all_known += sum;
    }
    if (all_known > cmx_sample_total(sample) * (1 + 1e-9))
        return cmx_give_up(
            log, CMX_REFUSED,
            "there are %g known %s, more than the --sample-size, which should include them.",
            p->scale * all_known, log->noun);
    sample->known = known;
    sample->n_groups = (int)n;
    return cmx_check_memory(log, NULL);
}

static bool rises_with_label(const cmx_sample *sample)
{
    double before = -INFINITY;

    for (int g = 0; g < sample->n_groups; g++) {
        double sum = 0;

        for (size_t i = 0; i < sample->n_classes; i++)
            sum +=
                sample->classes[i].value * sample->known[i * (size_t)sample->n_groups + (size_t)g];
        if (sum / cmx_sample_known(sample, g) <= before)
            return false;
        before = sum / cmx_sample_known(sample, g);
    }
    return true;
}

/* Numbers may also be codes for sexes or species, which have no order. */
static bool are_ages(const cmx_task *task, const cmx_sample *sample)
{
    const cmx_settings *settings = task->settings;
    const cmx_labels *labels = &task->dataset->records.labels;

    if (labels->ages.n == 0 || sample->classes->upper <= 0)
        return false;
    if (settings->has_groups)
        return settings->groups == CMX_AGES || settings->groups == CMX_INSTARS;
    return labels->titled_ages || settings->plan.spacing != CMX_FREE ||
           (labels->n > 2 && rises_with_label(sample));
}

static const cmx_ages *present_ages(const cmx_ages *all, const int *label_of, cmx_pool *pool)
{
    cmx_ages own = {.plus = all->plus && label_of[all->n]};

    for (int g = 0; g < all->n; g++)
        if (label_of[g + 1])
            own.of[own.n++] = all->of[g];
    return cmx_pool_copy(pool, &own, 1, sizeof own);
}

bool cmx_starts_by_group(const cmx_settings *settings, const cmx_prepared *p, int n_groups,
                         double others, cmx_log *log)
{
    /* The shares must then come from the others alone. */
    if (others < CMX_LEAST_ANIMALS || n_groups == 0)
        return false;
    if (settings->known_by != CMX_BY_UNSAID || n_groups > 1 || p->sample.ages)
        return settings->known_by == CMX_BY_GROUP;
    cmx_warn(log, "known_by_group",
             "Every known one is \"%s\", so they were taken as chosen for that, and the others as "
             "of any group. If they were chosen at random, add --known-by size.",
             p->labels[1]);
    return true;
}

bool cmx_prepare_known(const cmx_task *task, cmx_log *log, cmx_prepared *p)
{
    cmx_sample *sample = &p->sample;

    if (!keep_present_groups(task, log, p) || !sample->known)
        return log->outcome == CMX_FITTED;
    if (are_ages(task, sample))
        sample->ages = present_ages(&task->dataset->records.labels.ages, p->label_of, &log->pool);
    sample->known_by_group =
        cmx_starts_by_group(task->settings, p, sample->n_groups,
                            p->scale * (cmx_sample_total(sample) - cmx_all_known(sample)), log);
    return cmx_check_memory(log, NULL);
}

bool cmx_leaves_room(const cmx_prepared *p)
{
    const double least_animals = 8;
    double run = 0;

    for (size_t i = 0; i < p->sample.n_classes && run < least_animals; i++)
        run = cmx_class_known(&p->sample, i) > 0 ? 0 : run + p->scale * p->sample.classes[i].count;
    return run >= least_animals;
}
