#include "analysis/habits.h"

#include "rules/heaping.h"
#include "rules/spikes.h"

static void widen_heaped(const cmx_task *task, cmx_log *log, cmx_prepared *p)
{
    cmx_lattice heaps = cmx_find_heaping(&p->sample, p->scale, &log->pool);

    if (task->settings->keep_width) {
        p->keeps_ties = !task->dataset->counted && (heaps.step > 0 || p->sample.width == 0);
        return;
    }
    if (heaps.step == 0)
        return;

    double step = heaps.step, offset = fabs(remainder(heaps.origin, step));
    const char *where = cmx_pool_format(&log->pool, "multiples of %g", step);
    if (offset > 1e-6 * step)
        where = cmx_pool_format(&log->pool, "%g, %g and so on", heaps.origin, heaps.origin + step);
    cmx_warn(log, "heaped",
             "The sizes are heaped on %s, so they were fitted in classes %g wide. To keep them as "
             "recorded, add --width %g.",
             where, step, task->entry->sizes.width);
    p->habits.heaping = step;
    cmx_regroup_on(&p->sample, &heaps, 1, false, &log->pool, &p->sample);
}

static void open_end(bool upper, cmx_class *c, cmx_log *log, cmx_prepared *p)
{
    cmx_interval reach = cmx_gear_reach(&p->sample.gear);

    if (isfinite(upper ? reach.upper : reach.lower))
        return;
    if (upper)
        c->upper = INFINITY;
    else
        c->lower = -INFINITY;
    p->habits.piled[upper] = true;
    cmx_warn(
        log, "piled_end",
        "The %s class, %g, is far fuller than its neighbours, so it was taken as \"%g or %s\". "
        "To keep it as recorded, add --keep-ends.",
        upper ? "last" : "first", c->value, c->value, upper ? "more" : "less");
}

/* The class keeps its known animals, whose labels still count. */
static void thin_heap(size_t index, double excess, cmx_log *log, cmx_prepared *p)
{
    cmx_class *c = &p->sample.classes[index];
    double unlabelled = c->count;

    unlabelled -= cmx_class_known(&p->sample, index);
    excess = floor(cmx_min(excess, unlabelled));
    if (excess <= 0)
        return;
    cmx_warn(log, "lone_heap",
             "The size %g has a count of %g, where its neighbours suggest %g. The other %g were "
             "taken for guesses and left out. To fit them too, add --keep-strays.",
             c->value, c->count, c->count - excess, excess);
    c->count -= excess;
    p->habits.guessed += excess;
}

static void mend_spikes(const cmx_settings *settings, cmx_log *log, cmx_prepared *p)
{
    cmx_steps steps = cmx_steps_of(&p->sample, p->scale, &log->pool);
    size_t n = p->sample.n_classes;
    bool copied = false;

    for (size_t i = 0; steps.n > 0 && i < n; i++) {
        double excess =
            cmx_spike_at(&steps, cmx_step_of(&p->sample, &p->sample.classes[i])) / p->scale;
        bool is_end = i == 0 || i == n - 1;

        if (excess == 0 || (is_end ? settings->keep_ends : settings->keep_strays || p->keeps_ties))
            continue;

        /* Until now the classes may be the dataset's own. */
        cmx_class *own = copied ? p->sample.classes
                                : cmx_pool_copy(&log->pool, p->sample.classes, n, sizeof *own);
        if (!own)
            break;
        p->sample.classes = own;
        copied = true;
        if (is_end)
            open_end(i > 0, &own[i], log, p);
        else
            thin_heap(i, excess, log, p);
    }
    cmx_pool_release(&log->pool, steps.counts);
}

bool cmx_allow_for_heaps(const cmx_task *task, cmx_log *log, cmx_prepared *p)
{
    if (!p->n_unknown) {
        widen_heaped(task, log, p);
        mend_spikes(task->settings, log, p);
    }
    return cmx_check_memory(log, NULL);
}
