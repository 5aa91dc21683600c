#include "model/regroup.h"

#include "base/vector.h"

#include <math.h>

/* Edges that differ by less than this share of a class are the same edge. */
static const double edge_slack = 1e-6;

static bool start_empty(const cmx_sample *from, size_t room, cmx_pool *pool, cmx_sample *to)
{
    *to = *from;
    to->n_classes = 0;
    to->classes = cmx_pool_alloc(pool, room, sizeof *to->classes);
    if (from->known)
        to->known = cmx_pool_alloc(pool, room, (size_t)from->n_groups * sizeof *to->known);
    return !pool->failed;
}

static size_t append(cmx_sample *to, double lower, double upper, double value)
{
    to->classes[to->n_classes] = (cmx_class){.lower = lower, .upper = upper, .value = value};
    return to->n_classes++;
}

static void pour(const cmx_sample *from, size_t source, double share, cmx_sample *to, size_t target)
{
    size_t groups = from->known ? (size_t)from->n_groups : 0;

    if (to->classes[target].count == 0)
        to->classes[target].line = from->classes[source].line;
    if (from->classes[source].count > 0)
        to->classes[target].last_line = from->classes[source].last_line;
    to->classes[target].count += share * from->classes[source].count;
    for (size_t g = 0; g < groups; g++)
        to->known[target * groups + g] += share * from->known[source * groups + g];
}

static void copy_class(const cmx_sample *from, size_t source, cmx_sample *to)
{
    const cmx_class *c = &from->classes[source];

    pour(from, source, 1, to, append(to, c->lower, c->upper, c->value));
}

/* Shares one class among the bins, starting near `*bin`, and leaves that at the last one reached.
 */
static void spread(const cmx_sample *from, size_t source, cmx_sample *to, size_t first_bin,
                   size_t *bin)
{
    const cmx_class *c = &from->classes[source];
    double width = c->upper - c->lower, left = 1;

    while (*bin > first_bin && to->classes[*bin].lower > c->lower + edge_slack * width)
        --*bin;
    for (; *bin + 1 < to->n_classes; ++*bin) {
        double edge = to->classes[*bin].upper;
        if (width > 0 ? c->upper <= edge + edge_slack * width : c->upper < edge)
            break;

        double share = width > 0 ? (edge - c->lower) / width - (1 - left) : 0;
        if (share > edge_slack) {
            pour(from, source, share, to, *bin);
            left -= share;
        }
    }
    pour(from, source, left, to, *bin);
}

bool cmx_regroup(const cmx_sample *sample, double origin, double width, cmx_pool *pool,
                 cmx_sample *regrouped)
{
    size_t first = cmx_class_is_open(&sample->classes[0]), end = sample->n_classes;
    end -= end > first && cmx_class_is_open(&sample->classes[end - 1]);
    bool open_above = end < sample->n_classes;
    if (first == end) {
        *regrouped = *sample;
        return true;
    }

    double lower = INFINITY, upper = -INFINITY;
    for (size_t i = first; i < end; i++) {
        lower = cmx_min(lower, sample->classes[i].lower);
        upper = cmx_max(upper, sample->classes[i].upper);
    }

    cmx_interval reach = cmx_gear_reach(&sample->gear);
    double least = first ? sample->classes[0].upper : reach.lower;
    double greatest = open_above ? sample->classes[end].lower : reach.upper;
    double first_bin = floor((cmx_max(lower, least) - origin) / width + edge_slack);
    size_t bins = (size_t)cmx_max(
        ceil((cmx_min(upper, greatest) - origin) / width - edge_slack) - first_bin, 1);

    cmx_sample to;
    if (!start_empty(sample, bins + 2, pool, &to))
        return false;
    to.width = width;
    if (first)
        copy_class(sample, 0, &to);
    for (size_t b = 0; b < bins; b++) {
        double edge = origin + (first_bin + (double)b) * width;

        append(&to, cmx_max(edge, least), cmx_min(edge + width, greatest), edge + width / 2);
    }
    for (size_t i = first, bin = first; i < end; i++)
        spread(sample, i, &to, first, &bin);
    if (open_above)
        copy_class(sample, end, &to);
    *regrouped = to;
    return true;
}

bool cmx_fill_gaps(const cmx_sample *sample, size_t most, cmx_pool *pool, cmx_sample *filled)
{
    if (!isnan(sample->width)) {
        cmx_interval span = cmx_sample_span(sample);
        double width = (span.upper - span.lower) / (double)most, step = sample->width;
        const cmx_class *first = sample->classes;

        if (step > 0)
            width = step * cmx_max(ceil(width / step - edge_slack), 1);
        return cmx_regroup(sample, isinf(first->lower) ? first->upper : first->lower,
                           width > 0 ? width : 1, pool, filled);
    }

    cmx_sample to;
    if (!start_empty(sample, 2 * sample->n_classes, pool, &to))
        return false;
    double slack = edge_slack * cmx_sample_step(sample);
    for (size_t i = 0; i < sample->n_classes; i++) {
        const cmx_class *c = &sample->classes[i];

        if (i > 0 && c->lower > c[-1].upper + slack)
            append(&to, c[-1].upper, c->lower, (c[-1].upper + c->lower) / 2);
        copy_class(sample, i, &to);
    }
    *filled = to;
    return true;
}

/* Cuts a sample into runs of classes. Half the cuts are even in the count of animals and half in
 * the log of size, since small animals form narrow cohorts. */
typedef struct {
    const cmx_sample *sample;
    size_t next;
    double counted, per_animal, per_log, offset;
} cutter;

static cutter start_cutting(const cmx_sample *sample, size_t runs)
{
    double least = sample->classes[0].value, most = sample->classes[sample->n_classes - 1].value;
    /* The offset keeps the logs finite, and their range within a factor of 30. */
    double offset = cmx_max(0, (most - 30 * least) / 29), half = ((double)runs - 0.01) / 2;

    return (cutter){.sample = sample,
                    .per_animal = half / cmx_sample_total(sample),
                    .per_log = half / log((most + offset) / (least + offset)),
                    .offset = offset};
}

static size_t run_number(const cutter *cut, size_t index, double counted)
{
    const cmx_class *classes = cut->sample->classes;

    return (size_t)(cut->per_animal * (counted + classes[index].count / 2) +
                    cut->per_log * log((classes[index].value + cut->offset) /
                                       (classes[0].value + cut->offset)) +
                    1e-9);
}

/* Moves `next` past one run. An open class is a run by itself. */
static void cut_run(cutter *cut)
{
    const cmx_class *classes = cut->sample->classes;
    size_t first = cut->next, run = run_number(cut, first, cut->counted);
    size_t end =
        cmx_class_is_open(&classes[first])
            ? first + 1
            : cut->sample->n_classes - cmx_class_is_open(&classes[cut->sample->n_classes - 1]);

    cut->counted += classes[cut->next++].count;
    /* Run numbers only rise, so long runs can be crossed in strides, with a log for each. */
    for (size_t stride = 16; stride > 0; stride /= 16)
        while (cut->next + stride <= end) {
            size_t last = cut->next + stride - 1;
            double counted = cut->counted;

            for (size_t i = cut->next; i < last; i++)
                counted += classes[i].count;
            if (run_number(cut, last, counted) != run)
                break;
            cut->counted = counted + classes[last].count;
            cut->next = last + 1;
        }
}

bool cmx_merge(const cmx_sample *sample, size_t most, cmx_pool *pool, cmx_sample *merged)
{
    cmx_sample to;
    if (!start_empty(sample, most, pool, &to))
        return false;

    to.width = NAN;
    for (cutter cut = start_cutting(sample, most - 2); cut.next < sample->n_classes;) {
        size_t first = cut.next;
        cut_run(&cut);

        const cmx_class *low = &sample->classes[first], *high = &sample->classes[cut.next - 1];
        size_t target = append(&to, low->lower, high->upper, (low->value + high->value) / 2);
        for (size_t i = first; i < cut.next; i++)
            pour(sample, i, 1, &to, target);
    }
    *merged = to;
    return true;
}

static void append_shifted(cmx_sample *to, const cmx_class *like, double shift, double count,
                           int label)
{
    size_t i = append(to, like->lower + shift, like->upper + shift, like->value + shift);

    to->classes[i].count = count;
    if (label > 0)
        to->known[i * (size_t)to->n_groups + (size_t)label - 1] = count;
}

/* The two-point Gauss rule of a run: it shares the run's count, mean, variance and skew. */
static void append_gauss_pair(const cmx_sample *sample, size_t first, size_t end, int label,
                              cmx_sample *to)
{
    const cmx_class *run = &sample->classes[first];
    double sums[4] = {0};

    for (size_t i = first; i < end; i++) {
        double x = sample->classes[i].value - run->value,
               term = cmx_count_with_label(sample, i, label);

        for (int power = 0; power < 4; power++) {
            sums[power] += term;
            term *= x;
        }
    }
    if (sums[0] == 0)
        return;

    double mean = sums[1] / sums[0], variance = sums[2] / sums[0] - mean * mean;
    if (variance <= 1e-9 * mean * mean) {
        append_shifted(to, run, mean, sums[0], label);
        return;
    }
    double lean = (sums[3] / sums[0] - mean * (3 * variance + mean * mean)) / (2 * variance);
    double reach = sqrt(variance + lean * lean);
    append_shifted(to, run, mean + lean - reach, sums[0] * (1 + lean / reach) / 2, label);
    append_shifted(to, run, mean + lean + reach, sums[0] * (1 - lean / reach) / 2, label);
}

bool cmx_condense(const cmx_sample *sample, size_t most, cmx_pool *pool, cmx_sample *condensed)
{
    int labels = sample->known ? sample->n_groups + 1 : 1;
    cmx_sample to;

    if (!start_empty(sample, most * (size_t)labels, pool, &to))
        return false;

    for (cutter cut = start_cutting(sample, most / 2 - 2); cut.next < sample->n_classes;) {
        size_t first = cut.next;

        cut_run(&cut);
        for (int label = 0; label < labels; label++)
            append_gauss_pair(sample, first, cut.next, label, &to);
    }
    *condensed = to;
    return true;
}

bool cmx_join_by_ratio(const cmx_sample *sample, double ratio, cmx_pool *pool, cmx_sample *joined)
{
    double end = cmx_sample_span(sample).upper; /* a sliver there joins the class before it */
    cmx_sample to;
    if (!start_empty(sample, sample->n_classes, pool, &to))
        return false;

    to.width = NAN;
    for (size_t i = 0; i < sample->n_classes; i++) {
        const cmx_class *c = &sample->classes[i];
        cmx_class *last = &to.classes[to.n_classes - (to.n_classes > 0)];

        if (to.n_classes == 0 || cmx_class_is_open(c) || cmx_class_is_open(last) ||
            (last->upper >= ratio * last->lower && end >= sqrt(ratio) * c->lower)) {
            append(&to, c->lower > 0 || isinf(c->lower) ? c->lower : c->upper / 2, c->upper,
                   c->value);
        } else {
            last->upper = c->upper;
            last->value = (last->lower + last->upper) / 2;
        }
        pour(sample, i, 1, &to, to.n_classes - 1);
    }
    *joined = to;
    return true;
}
