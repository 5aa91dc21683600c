#include "analysis/prepare.h"

#include "analysis/known.h"
#include "base/vector.h"
#include "model/regroup.h"
#include "rules/design_effect.h"
#include "rules/lattice.h"
#include "rules/strays.h"

#include <math.h>

enum { MOST_REGROUPED = 1000000, LEAST_CLASSES = 3 };

/* Counts of unknown animals are fitted as this many, which suits the optimiser's tolerances. */
static const double nominal_animals = 1000;

/* Sizes that differ by less than this share of a class are the same, and a size that is regrouped
 * is first narrowed to this share. */
static const double slack = 1e-6, sliver = 1e-4;

bool cmx_set_scale(const cmx_task *task, double total, bool whole, cmx_log *log, cmx_prepared *p)
{
    const cmx_settings *settings = task->settings;

    if (task->entry->sample_size > 0) {
        p->scale = task->entry->sample_size / total;
    } else if (!whole || task->entry->in_percent) {
        const char *kind = whole ? "percentages" : "not whole numbers";
        if (!cmx_names_one_model(settings) || settings->bootstrap || settings->gibbs ||
            settings->has_groups || settings->test_count || task->entry->sizes.known)
            return cmx_give_up(log, CMX_REFUSED,
                               "the counts are %s, so they do not show how many %s were "
                               "measured. Add --sample-size with that number.",
                               kind, log->noun);
        p->n_unknown = true;
        p->scale = nominal_animals / total;
        cmx_warn(log, "n_unknown",
                 "The counts are %s, so there are no criteria, errors or test of fit. Add "
                 "--sample-size with the number of %s measured.",
                 kind, log->noun);
    }
    return true;
}

/* A --width coarser than the sizes asks for classes of that width, centred on its multiples. */
static bool apply_width(cmx_log *log, cmx_prepared *p)
{
    cmx_sample *sample = &p->sample;
    bool overlapping = false;

    for (size_t i = 1; i < sample->n_classes; i++)
        overlapping |=
            sample->classes[i].lower < sample->classes[i - 1].upper - slack * sample->width;
    if (!overlapping)
        return true;

    cmx_sample points = *sample;
    double width = sample->width;
    const cmx_class *closed = cmx_first_closed(sample);
    cmx_interval span = cmx_sample_span(sample);
    if (span.upper - span.lower > MOST_REGROUPED * width)
        return cmx_give_up(log, CMX_REFUSED,
                           "--width %g would make over %d classes. Give a wider one, or none.",
                           width, MOST_REGROUPED);
    points.classes =
        cmx_pool_copy(&log->pool, sample->classes, sample->n_classes, sizeof(cmx_class));
    /* Slivers, not points, so that a size on an edge is shared and the mean stays put. */
    for (cmx_class *c = points.classes; c && c < points.classes + points.n_classes; c++)
        if (!cmx_class_is_open(c)) {
            c->lower = c->value + sliver * (c->lower - c->value);
            c->upper = c->value + sliver * (c->upper - c->value);
        }
    if (points.classes)
        cmx_regroup(&points, closed->lower - closed->value, width, &log->pool, sample);
    return cmx_check_memory(log, NULL);
}

static bool apply_lattices(const cmx_task *task, cmx_log *log, cmx_prepared *p)
{
    cmx_lattice found[2];
    int n = task->settings->keep_width ? 0 : cmx_find_lattices(&p->sample, p->scale, found);

    if (n == 0)
        return true;
    if (n == 1) {
        cmx_remark(log, "converted",
                   "The sizes lie on steps of %.4g, as they do when read in another unit, so they "
                   "were fitted in classes that wide. To keep them as recorded, add --width %g.",
                   found->step, p->sample.width);
        p->habits.unit = found->step;
    } else {
        cmx_warn(
            log, "two_widths",
            "Some sizes are in classes %g wide and the rest in classes %g wide, so all were fitted "
            "in the wider ones. Part the two with --by, or keep them as recorded with --width %g.",
            found[1].step, found->step, p->sample.width);
        p->habits.heaping = found->step;
    }
    p->step = found[n - 1].step;

    cmx_regroup_on(&p->sample, found, n, true, &log->pool, &p->sample);
    return cmx_check_memory(log, NULL);
}

/* The outer edge of the classes that a limit could keep. */
static double range_edge(const cmx_sample *all, const cmx_class *outermost, double limit,
                         bool upper)
{
    double sign = -1, edge = outermost->lower;
    const cmx_class *last = all->classes;

    if (upper) {
        sign = 1;
        edge = outermost->upper;
        last += all->n_classes - 1;
    }
    if (isinf(edge))
        return edge;
    if (isinf(limit) || all->width == 0)
        return limit;
    if (isnan(all->width))
        return outermost == last && sign * limit > sign * edge ? limit : edge;
    return edge + sign * all->width * floor(sign * (limit - outermost->value) / all->width + slack);
}

static bool apply_range(const cmx_task *task, cmx_log *log, cmx_prepared *p)
{
    cmx_interval range = task->settings->range;
    const cmx_sample all = p->sample;
    double noise = slack * cmx_sample_step(&all);
    size_t first = 0, end = all.n_classes;
    if (isinf(range.lower) && isinf(range.upper))
        return true;

    while (first < end && all.classes[first].value < range.lower - noise)
        first++;
    while (first < end && all.classes[end - 1].value > range.upper + noise)
        end--;
    p->sample = cmx_sample_slice(&all, first, end);
    if (cmx_sample_total(&p->sample) == 0)
        return cmx_give_up(log, CMX_EMPTY,
                           "no size is within --range. The sizes run from %g to %g.",
                           all.classes->value, all.classes[all.n_classes - 1].value);

    p->left_out = cmx_sample_total(&all) - cmx_sample_total(&p->sample);
    cmx_interval edges = {range_edge(&all, &all.classes[first], range.lower, false),
                          range_edge(&all, &all.classes[end - 1], range.upper, true)};
    p->sample.gear = cmx_gear_within(edges);
    cmx_class *kept = cmx_pool_copy(&log->pool, p->sample.classes, end - first, sizeof *kept);
    if (kept) {
        kept->lower = cmx_max(kept->lower, edges.lower);
        kept[end - first - 1].upper = cmx_min(kept[end - first - 1].upper, edges.upper);
        p->sample.classes = kept;
    }
    return cmx_check_memory(log, NULL);
}

void cmx_add_stray(cmx_stray stray, cmx_pool *pool, cmx_prepared *p)
{
    cmx_stray *strays = cmx_pool_extend(pool, p->strays, p->n_strays, sizeof *strays);

    if (strays) {
        p->strays = strays;
        strays[p->n_strays++] = stray;
    }
}

/* Lists the classes outside `kept` as strays, and drops them. Returns whether there were any. */
static bool set_strays_apart(cmx_kept kept, cmx_pool *pool, cmx_prepared *p)
{
    size_t before = p->n_strays;

    while (kept.first > 0 && p->sample.classes[kept.first - 1].value >= p->usual_sizes.lower)
        kept.first--;
    while (kept.end < p->sample.n_classes &&
           p->sample.classes[kept.end].value <= p->usual_sizes.upper)
        kept.end++;
    for (size_t i = 0; i < p->sample.n_classes; i++) {
        const cmx_class *c = &p->sample.classes[i];
        /* Only the first and the last of its rows are known, so they share the animals. */
        double on_last = c->last_line != c->line ? floor(c->count / 2) : 0;

        if ((i >= kept.first && i < kept.end) || c->count == 0)
            continue;
        cmx_add_stray((cmx_stray){c->line, c->value, c->count - on_last}, pool, p);
        if (c->last_line != c->line)
            cmx_add_stray((cmx_stray){c->last_line, c->value, on_last}, pool, p);
    }
    cmx_sample rest = cmx_sample_slice(&p->sample, kept.first, kept.end);
    p->sample = cmx_sample_trim(&rest);
    return p->n_strays > before;
}

static bool check_family(const cmx_task *task, cmx_log *log, cmx_prepared *p)
{
    const cmx_plan *plan = &task->settings->plan;
    const cmx_class *least = p->sample.classes;

    for (int f = 0; f < plan->n_families && least->upper <= 0; f++)
        if (plan->families[f]->positive)
            return cmx_give_up(log, CMX_REFUSED,
                               "line %u has the size %g, but %s cohorts have only sizes above "
                               "zero. Correct it, or use --family normal.",
                               least->line, least->value, plan->families[f]->name);
    if (least->upper <= 0 && (task->settings->has_groups || plan->spacing == CMX_GEOMETRIC))
        return cmx_give_up(
            log, CMX_REFUSED,
            "line %u has the size %g, but %s needs sizes above zero. Correct it, or write NA.",
            least->line, least->value,
            task->settings->has_groups ? "--groups" : "--means geometric");
    return true;
}

static bool allow_for_clusters(const cmx_task *task, cmx_log *log, cmx_prepared *p)
{
    enum { FEW_CLUSTERS = 10 };
    if (task->entry->clusters.n == 0 || p->n_unknown)
        return true;

    cmx_design design = cmx_design_of(&task->entry->clusters, &p->sample, p->scale, &log->pool);
    if (design.clusters < 2)
        cmx_warn(
            log, "one_cluster",
            "All these %s are from one cluster, so the variation between clusters is not known.",
            log->noun);
    else if (design.clusters < FEW_CLUSTERS)
        cmx_warn(log, "few_clusters",
                 "There are under %d clusters, so the allowance for them is rough.", FEW_CLUSTERS);
    p->design_effect = fmax(design.effect, 0);
    return cmx_check_memory(log, NULL);
}

bool cmx_prepare(const cmx_task *task, cmx_interval usual_sizes, cmx_log *log, cmx_prepared *p)
{
    const cmx_sample *read = &task->entry->sizes;
    double total = cmx_sample_total(read);
    *p = (cmx_prepared){*read, cmx_sample_step(read), .scale = 1, .usual_sizes = usual_sizes};
    if (total == 0)
        return cmx_give_up(log, CMX_EMPTY, "there are no sizes.");
    if (!cmx_set_scale(task, total, cmx_sample_is_whole(read), log, p) || !apply_width(log, p) ||
        !apply_lattices(task, log, p) || !apply_range(task, log, p))
        return false;
    p->sample = cmx_sample_trim(&p->sample);
    p->sample.gear.net = task->settings->net;
    if (!check_family(task, log, p))
        return false;
    if (!task->settings->keep_strays && !p->n_unknown)
        set_strays_apart(cmx_strays_by_gap(&p->sample, p->scale), &log->pool, p);
    return allow_for_clusters(task, log, p) &&
           (!p->sample.known || cmx_prepare_known(task, log, p));
}

bool cmx_part_hauls(const cmx_task *task, cmx_log *log, cmx_prepared *p)
{
    if (p->design_effect > 0)
        cmx_partition_init(&p->hauls, &p->sample, &task->entry->clusters, p->label_of, &log->pool);
    return cmx_check_memory(log, NULL);
}

bool cmx_check_size(const cmx_prepared *p, cmx_log *log)
{
    const cmx_sample *sample = &p->sample;
    double n = p->scale * cmx_sample_total(sample);

    if (n < CMX_LEAST_ANIMALS - 1e-6)
        return cmx_give_up(log, CMX_THIN,
                           "there are too few %s to fit (%.3g); at least %d are needed.", log->noun,
                           n, CMX_LEAST_ANIMALS);
    if (cmx_sample_occupied(sample) == 1)
        return cmx_give_up(
            log, CMX_THIN,
            "every size is %g, so there is nothing to split. Is this the right column?",
            sample->classes->value);
    if (cmx_sample_occupied(sample) < LEAST_CLASSES)
        return cmx_give_up(log, CMX_THIN,
                           "there are only two different sizes, %g and %g; at least %d are needed. "
                           "Is this the right column?",
                           sample->classes->value, sample->classes[sample->n_classes - 1].value,
                           LEAST_CLASSES);
    return true;
}

bool cmx_drop_fitted_strays(const cmx_task *task, const cmx_search *search, cmx_log *log,
                            cmx_prepared *p)
{
    const cmx_mixture *lowest = &search->fits[search->selection.lowest].mixture;

    if (task->settings->keep_strays || p->n_unknown || p->sample.known)
        return false;
    return set_strays_apart(cmx_strays_by_fit(&p->sample, p->scale, lowest), &log->pool, p);
}
