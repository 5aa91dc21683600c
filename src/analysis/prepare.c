#include "analysis/prepare.h"

#include "base/vector.h"
#include "model/regroup.h"
#include "rules/heaping.h"

#include <math.h>

enum { MOST_REGROUPED = 1000000 };

static const double sliver = 1e-4;

bool cmx_set_scale(cmx_analysis *a, double total, bool whole)
{
    const cmx_settings *settings = a->settings;

    if (a->entry->sample_size > 0) {
        a->scale = a->entry->sample_size / total;
    } else if (!whole || a->entry->in_percent) {
        const char *kind = whole ? "percentages" : "not whole numbers";
        if (!cmx_names_one_model(settings) || settings->bootstrap || settings->gibbs ||
            a->entry->sizes.known)
            return cmx_give_up(a, CMX_REFUSED,
                               "the counts are %s, so they do not show how many animals were "
                               "measured. Add --sample-size with that number.",
                               kind);
        a->n_unknown = true;
        a->scale = 1000 / total;
        cmx_warn(a,
                 "The counts are %s, so there are no criteria, errors or test of fit. Add "
                 "--sample-size with the number of animals measured.",
                 kind);
    }
    return true;
}

static const cmx_class *first_closed_below(const cmx_sample *sample)
{
    return sample->classes + (isinf(sample->classes->lower) && sample->n_classes > 1 ? 1 : 0);
}

/* A --width coarser than the sizes asks for classes of that width, centred on its multiples. */
static bool apply_width(cmx_analysis *a)
{
    cmx_sample *sample = &a->sample;
    bool overlapping = false;

    for (size_t i = 1; i < sample->n_classes; i++)
        overlapping |=
            sample->classes[i].lower < sample->classes[i - 1].upper - 1e-6 * sample->width;
    if (!overlapping)
        return true;

    cmx_sample points = *sample;
    double width = sample->width;
    const cmx_class *closed = first_closed_below(sample);
    cmx_interval span = cmx_sample_span(sample);
    if (span.upper - span.lower > MOST_REGROUPED * width)
        return cmx_give_up(a, CMX_REFUSED,
                           "--width %g would make over %d classes. Give a wider one, or none.",
                           width, MOST_REGROUPED);
    points.classes = cmx_pool_copy(&a->pool, sample->classes, sample->n_classes, sizeof(cmx_class));
    /* Slivers, not points, so that a size on an edge is shared and the mean stays put. */
    for (cmx_class *c = points.classes; c && c < points.classes + points.n_classes; c++)
        if (!cmx_class_is_open(c)) {
            c->lower = c->value + sliver * (c->lower - c->value);
            c->upper = c->value + sliver * (c->upper - c->value);
        }
    if (points.classes)
        cmx_regroup(&points, closed->lower - closed->value, width, &a->pool, sample);
    return cmx_check_memory(a, NULL);
}

/* The outer edge of the classes that a limit could keep. `sign` is -1 for the lower limit. */
static double range_edge(const cmx_sample *all, const cmx_class *outermost, double limit,
                         double sign)
{
    double edge = sign < 0 ? outermost->lower : outermost->upper;
    bool is_last = outermost == (sign < 0 ? all->classes : all->classes + all->n_classes - 1);

    if (isinf(edge))
        return edge;
    if (isinf(limit) || all->width == 0)
        return limit;
    if (isnan(all->width))
        return is_last && sign * limit > sign * edge ? limit : edge;
    return edge + sign * all->width * floor(sign * (limit - outermost->value) / all->width + 1e-6);
}

static bool apply_range(cmx_analysis *a)
{
    cmx_interval range = a->settings->range;
    const cmx_sample all = a->sample;
    double slack = 1e-6 * cmx_sample_step(&all);
    size_t first = 0, end = all.n_classes;
    if (isinf(range.lower) && isinf(range.upper))
        return true;

    while (first < end && all.classes[first].value < range.lower - slack)
        first++;
    while (first < end && all.classes[end - 1].value > range.upper + slack)
        end--;
    a->sample = cmx_sample_slice(&all, first, end);
    if (cmx_sample_total(&a->sample) == 0)
        return cmx_give_up(a, CMX_EMPTY, "no size is within --range. The sizes run from %g to %g.",
                           all.classes->value, all.classes[all.n_classes - 1].value);

    a->left_out = cmx_sample_total(&all) - cmx_sample_total(&a->sample);
    cmx_interval edges = {range_edge(&all, &all.classes[first], range.lower, -1),
                          range_edge(&all, &all.classes[end - 1], range.upper, 1)};
    a->sample.gear = cmx_gear_within(edges);
    cmx_class *kept = cmx_pool_copy(&a->pool, a->sample.classes, end - first, sizeof *kept);
    if (kept) {
        kept->lower = cmx_max(kept->lower, edges.lower);
        kept[end - first - 1].upper = cmx_min(kept[end - first - 1].upper, edges.upper);
        a->sample.classes = kept;
    }
    return cmx_check_memory(a, NULL);
}

void cmx_add_stray(cmx_analysis *a, cmx_stray stray)
{
    cmx_stray *strays = cmx_pool_extend(&a->pool, a->strays, a->n_strays, sizeof *strays);

    if (strays) {
        a->strays = strays;
        strays[a->n_strays++] = stray;
    }
}

bool cmx_set_strays_apart(cmx_analysis *a, cmx_kept kept)
{
    size_t before = a->n_strays;

    while (kept.first > 0 && a->sample.classes[kept.first - 1].value >= a->usual_sizes.lower)
        kept.first--;
    while (kept.end < a->sample.n_classes &&
           a->sample.classes[kept.end].value <= a->usual_sizes.upper)
        kept.end++;
    for (size_t i = 0; i < a->sample.n_classes; i++) {
        const cmx_class *c = &a->sample.classes[i];
        bool two_rows = c->last_line != c->line;

        if ((i >= kept.first && i < kept.end) || c->count == 0)
            continue;
        cmx_add_stray(a, (cmx_stray){c->line, c->value,
                                     two_rows ? c->count - floor(c->count / 2) : c->count});
        if (two_rows)
            cmx_add_stray(a, (cmx_stray){c->last_line, c->value, floor(c->count / 2)});
    }
    cmx_sample rest = cmx_sample_slice(&a->sample, kept.first, kept.end);
    a->sample = cmx_sample_trim(&rest);
    return a->n_strays > before;
}

/* Keeps the groups that this sample has. Columns of known animals hold real ones, not raised. */
static bool keep_present_groups(cmx_analysis *a)
{
    cmx_sample *sample = &a->sample;
    size_t all = (size_t)sample->n_groups, present[CMX_MAX_COHORTS], n = 0;
    double unit = a->dataset->records.roles.known.n > 1 ? 1 / a->scale : 1;

    for (size_t g = 0; g < all; g++) {
        size_t i = 0;

        while (i < sample->n_classes && sample->known[i * all + g] == 0)
            i++;
        if (i < sample->n_classes) {
            present[n++] = g;
            a->labels[n] = a->dataset->records.groups.keys[g];
        }
    }
    double *known = n ? cmx_pool_alloc(&a->pool, sample->n_classes, n * sizeof *known) : NULL;
    double all_known = 0;
    for (size_t i = 0; known && i < sample->n_classes; i++) {
        double sum = 0;

        for (size_t g = 0; g < n; g++)
            sum += known[i * n + g] = unit * sample->known[i * all + present[g]];
        if (a->scale == 1 && sum > sample->classes[i].count * (1 + 1e-9))
            return cmx_give_up(a, CMX_REFUSED,
                               "line %u has more known animals (%g) than its count (%g), which "
                               "should include them.",
                               sample->classes[i].line, sum, sample->classes[i].count);
        all_known += sum;
    }
    if (all_known > cmx_sample_total(sample) * (1 + 1e-9))
        return cmx_give_up(
            a, CMX_REFUSED,
            "there are %g known animals, more than the --sample-size, which should include them.",
            a->scale * all_known);
    sample->known = known;
    sample->n_groups = (int)n;
    return cmx_check_memory(a, NULL);
}

static bool check_family(cmx_analysis *a)
{
    const cmx_plan *plan = &a->settings->plan;
    const cmx_class *least = a->sample.classes;

    for (int f = 0; f < plan->n_families && least->upper <= 0; f++)
        if (plan->families[f]->positive)
            return cmx_give_up(a, CMX_REFUSED,
                               "line %u has the size %g, but %s cohorts have only sizes above "
                               "zero. Correct it, or use --family normal.",
                               least->line, least->value, plan->families[f]->name);
    return true;
}

bool cmx_prepare(cmx_analysis *a)
{
    const cmx_sample *read = &a->entry->sizes;
    double total = cmx_sample_total(read);
    if (total == 0)
        return cmx_give_up(a, CMX_EMPTY, "there are no sizes.");

    a->sample = *read;
    if (!cmx_set_scale(a, total, cmx_sample_is_whole(read)) || !apply_width(a) || !apply_range(a))
        return false;
    a->sample = cmx_sample_trim(&a->sample);
    if (!check_family(a))
        return false;
    if (!a->settings->keep_strays && !a->n_unknown)
        cmx_set_strays_apart(a, cmx_strays_by_gap(&a->sample, a->scale));
    return !a->sample.known || keep_present_groups(a);
}

void cmx_widen_heaped(cmx_analysis *a)
{
    cmx_sample *sample = &a->sample;
    double step = a->n_unknown ? 0 : cmx_heaping_step(sample, a->scale, &a->pool);

    a->keeps_ties =
        a->settings->keep_width && !a->dataset->counted && (step > 0 || sample->width == 0);
    if (step == 0 || a->settings->keep_width)
        return;

    const cmx_class *closed = first_closed_below(sample);
    cmx_warn(a,
             "The sizes are heaped on multiples of %g, so they were fitted in classes %g wide. "
             "To keep them as recorded, add --width %g.",
             step, step, sample->width);
    cmx_regroup(sample, (closed->lower + closed->upper - step) / 2 - closed->value, step, &a->pool,
                sample);
    *sample = cmx_sample_trim(sample);
}

bool cmx_complete_plan(cmx_analysis *a, bool positive, int n_groups)
{
    cmx_plan *plan = &a->plan;
    bool multivariate = a->dataset->n_traits > 1;

    *plan = a->settings->plan;
    if (!positive && (plan->n_families == 0 || plan->n_spreads == 0) && !multivariate)
        cmx_warn(a, "Some sizes are zero or less, so only normal cohorts with equal or unequal SDs "
                    "were tried. If those sizes stand for missing values, write NA.");
    for (int f = 0; a->settings->plan.n_families == 0 && f < CMX_N_FAMILIES; f++) {
        const cmx_family *family = cmx_families[f];
        if (family->by_default && (positive || !family->positive) &&
            (family->gaussian || !multivariate))
            plan->families[plan->n_families++] = family;
    }
    for (cmx_spread s = 0; a->settings->plan.n_spreads == 0 && s < CMX_N_SPREADS; s++)
        if (multivariate ? s != CMX_CV : positive || cmx_spread_power(s) == 0)
            plan->spreads[plan->n_spreads++] = s;

    int needed = cmx_fixed_reach(plan->fixed) > n_groups ? cmx_fixed_reach(plan->fixed) : n_groups;
    if (plan->k_least == 0 && needed <= n_groups)
        plan->k_most = n_groups;
    if (plan->k_most > 0 && plan->k_most < n_groups)
        return cmx_give_up(a, CMX_REFUSED, "--known has %d groups, so -k must be at least %d.",
                           n_groups, n_groups);
    if (plan->k_least < needed || plan->k_least == 0)
        plan->k_least = needed > 0 ? needed : 1;
    return true;
}
