#include "rules/lattice.h"

#include "model/regroup.h"

/* A run of this many occupied steps shows that the unit is within a tenth of the step, and then
 * the holes that it leaves are few. With more different sizes than the other, ties do no harm. */
enum { TELLING_RUN = 12, MOST_SIZES = 2000 };

/* The share of the animals that may lie off the lattice: slips, and a few read to half a tick. */
static const double most_off = 0.02;

/* A class with this share of the anchor's count is surely not one of those. */
static const double full_share = 0.1;

/* The log of the odds against the holes being chance. It takes at least four. */
static const double least_evidence = 14, greatest_extra = 2.5;

/* A survey has classes of up to this many steps, and this many sizes that are its alone. */
enum { WIDEST_SURVEY_CLASS = 50, LEAST_SURVEY_SIZES = 3 };

/* A size that was rounded exactly half way is still within its rounding. */
static const double reach_in_steps = 0.5 + 1e-6;

static double nearest_point(cmx_lattice lattice, double size)
{
    return lattice.origin + lattice.step * rint((size - lattice.origin) / lattice.step);
}

static bool is_closed_and_occupied(const cmx_class *c)
{
    return c->count > 0 && !cmx_class_is_open(c);
}

/* Which lattices are worth trying. */
typedef struct {
    const cmx_class
        *anchor; /* the fullest class among the larger half of the sizes; NULL for none */
    double gap;  /* a usual gap between sizes, where they are dense */
} outline;

static outline outline_of(const cmx_sample *sample)
{
    const cmx_class *end = sample->classes + sample->n_classes, *before = NULL;
    double middle = cmx_sample_quantile(sample, 0.5), densest = 0;
    outline found = {0};
    int run = 0;

    for (const cmx_class *c = sample->classes; c < end; c++) {
        if (!is_closed_and_occupied(c))
            continue;
        if (c->upper >= middle && (!found.anchor || c->count > found.anchor->count))
            found.anchor = c;
        if (before) {
            double gap = c->value - before->value, density = cmx_min(c->count, before->count) / gap;

            run = gap < 1.5 * sample->width ? run + 1 : 0;
            if (run >= TELLING_RUN)
                return (outline){0};
            if (density > densest) {
                densest = density;
                found.gap = gap;
            }
        }
        before = c;
    }
    return found;
}

/* Narrows the steps to those for which a size is a lattice point, unless it could be either of two.
 * False if it is none. */
static bool admit(const cmx_sample *sample, double size, double phase, cmx_interval *steps)
{
    double reach = reach_in_steps * sample->width;
    double first = ceil((size - reach) / steps->upper - phase) + phase;
    double last = floor((size + reach) / steps->lower - phase) + phase;

    if (first == last && first > 0)
        *steps = (cmx_interval){cmx_max(steps->lower, (size - reach) / first),
                                cmx_min(steps->upper, (size + reach) / first)};
    return first <= last;
}

/* The lattice on which the anchor is point number `place`, if the other sizes agree. The fuller
 * classes go first, and twice, since a rare size may be off it. A whole number of steps is
 * preferred. */
static cmx_lattice lattice_through(const cmx_sample *sample, const cmx_class *anchor, double place,
                                   double allowed)
{
    double reach = reach_in_steps * sample->width, phase = place - floor(place);
    cmx_interval steps = {(anchor->value - reach) / place, (anchor->value + reach) / place};
    size_t n = sample->n_classes, start = (size_t)(anchor - sample->classes);

    for (int pass = 0; pass < 3; pass++) {
        double whole = sample->width * rint((steps.lower + steps.upper) / 2 / sample->width);

        if (pass == 2 && whole >= steps.lower && whole <= steps.upper)
            steps = (cmx_interval){whole, whole};
        for (size_t i = 0; i < n; i++) {
            const cmx_class *c = &sample->classes[i <= start ? start - i : i];
            bool is_full = c->count >= full_share * anchor->count;

            if (is_closed_and_occupied(c) && is_full == (pass < 2) &&
                !admit(sample, c->value, phase, &steps) && pass != 1)
                allowed -= c->count;
            if (allowed < 0)
                return (cmx_lattice){0};
        }
    }

    double step = (steps.lower + steps.upper) / 2;
    return (cmx_lattice){step, phase * step};
}

static bool is_on(cmx_lattice lattice, double size, double width)
{
    return fabs(nearest_point(lattice, size) - size) <= reach_in_steps * width;
}

static bool is_on_any(const cmx_lattice *lattices, int n, double size, double width)
{
    return is_on(lattices[0], size, width) || (n > 1 && is_on(lattices[1], size, width));
}

/* The steps between two classes, if they are neighbouring points. Otherwise -1 if the lattice has
 * left just one point empty, and 0 for a wider gap. */
static double holes_between(const cmx_class *low, const cmx_class *high,
                            const cmx_lattice *lattices, int n, double width)
{
    double holes = rint((high->value - low->value) / width) - 1;

    for (int i = 0; i < n; i++) {
        double next = nearest_point(lattices[i], low->value);

        if (next <= low->value + reach_in_steps * width)
            next += lattices[i].step;
        if (next < high->value - reach_in_steps * width)
            return high->value - next < 1.5 * lattices[n - 1].step ? -1 : 0;
    }
    return is_on_any(lattices, n, low->value + width, width) ? 0 : holes;
}

/* Between two neighbouring points lie steps that would have been about as full. Each such hole is
 * evidence, but no one hole is proof: it may be the gap between two narrow cohorts. */
static bool explains(const cmx_sample *sample, double scale, const cmx_lattice *lattices, int n)
{
    const cmx_class *before = NULL;
    double evidence = 0, off = 0;

    for (const cmx_class *c = sample->classes; c < sample->classes + sample->n_classes; c++) {
        if (!is_closed_and_occupied(c))
            continue;
        if (!is_on_any(lattices, n, c->value, sample->width)) {
            off += c->count;
            continue;
        }
        if (before) {
            double holes = holes_between(before, c, lattices, n, sample->width);
            double missing = fabs(holes) * scale * cmx_min(c->count, before->count);

            if (holes > 0 || missing > 2)
                evidence +=
                    copysign(cmx_min(missing, 2 + cmx_min(log1p(missing), greatest_extra)), holes);
        }
        before = c;
    }
    return evidence >= least_evidence && off <= most_off * cmx_sample_total(sample);
}

static cmx_lattice converted_unit(const cmx_sample *sample, double scale, outline seen)
{
    double width = sample->width, allowed = most_off * cmx_sample_total(sample);
    double finest = cmx_max(seen.gap - width, width * (1 + 1.0 / TELLING_RUN));

    /* Halves are for sizes that are the midpoints of classes. */
    int first = (int)cmx_clamp(2 * seen.anchor->value / (seen.gap + width), 2, 4 * MOST_SIZES);
    int last = (int)cmx_clamp(2 * seen.anchor->value / finest + 1, 0, 4 * MOST_SIZES);
    for (int halves = first; halves <= last; halves++) {
        cmx_lattice lattice = lattice_through(sample, seen.anchor, halves / 2.0, allowed);

        if (lattice.step > 0 && explains(sample, scale, &lattice, 1))
            return lattice;
    }
    return (cmx_lattice){0};
}

/* The fullest class off a lattice; NULL if too few animals are off it to be a survey. */
static const cmx_class *fullest_off(const cmx_sample *sample, cmx_lattice lattice)
{
    const cmx_class *fullest = NULL;
    double off = 0;
    int sizes = 0;

    for (const cmx_class *c = sample->classes; c < sample->classes + sample->n_classes; c++)
        if (is_closed_and_occupied(c) && !is_on(lattice, c->value, sample->width)) {
            off += c->count;
            sizes++;
            fullest = !fullest || c->count > fullest->count ? c : fullest;
        }
    return sizes >= LEAST_SURVEY_SIZES && off > 2 * most_off * cmx_sample_total(sample) ? fullest
                                                                                        : NULL;
}

/* The coarsest lattice through `anchor` that holds the fuller classes off `other`. */
static cmx_lattice lattice_of_rest(const cmx_sample *sample, cmx_lattice other,
                                   const cmx_class *anchor)
{
    long long steps = 0;

    for (const cmx_class *c = sample->classes;
         c < sample->classes + sample->n_classes && steps != 1; c++)
        if (is_closed_and_occupied(c) && c->count >= full_share * anchor->count &&
            !is_on(other, c->value, sample->width))
            steps =
                cmx_common_divisor(llrint(fabs(c->value - anchor->value) / sample->width), steps);
    return (cmx_lattice){(double)steps * sample->width, anchor->value};
}

/* The share of all steps that are on either lattice. */
static double density_of(const cmx_lattice pair[2], double width)
{
    long long a = llrint(pair[0].step / width), b = llrint(pair[1].step / width),
              common = cmx_common_divisor(a, b);
    bool meet = llrint((pair[0].origin - pair[1].origin) / width) % common == 0;

    return (double)(a + b - (meet ? common : 0)) / (double)(a * b);
}

/* One lattice runs through the anchor, and the rest of the sizes give the other. Improves on
 * `best`, whose density is `*least`; of two that hold the same sizes, the one with narrower classes
 * wins. */
static void try_pairs(const cmx_sample *sample, double scale, const cmx_class *anchor,
                      cmx_lattice best[2], double *least)
{
    double width = sample->width;

    for (int period = 2; period <= WIDEST_SURVEY_CLASS; period++) {
        cmx_lattice own = {period * width, anchor->value};
        const cmx_class *rest = fullest_off(sample, own);
        cmx_lattice other = rest ? lattice_of_rest(sample, own, rest) : (cmx_lattice){0};

        if (other.step < 1.5 * width || other.step > WIDEST_SURVEY_CLASS * width ||
            fabs(other.step - own.step) < width / 2)
            continue;

        cmx_lattice pair[2] = {own.step > other.step ? own : other,
                               own.step > other.step ? other : own};
        double density = density_of(pair, width);
        bool better =
            density < *least - 1e-9 || (density < *least + 1e-9 && pair->step < best->step);
        if (better && fullest_off(sample, other) && explains(sample, scale, pair, 2)) {
            *least = density;
            best[0] = pair[0];
            best[1] = pair[1];
        }
    }
}

int cmx_find_lattices(const cmx_sample *sample, double scale, cmx_lattice lattices[2])
{
    size_t occupied = cmx_sample_occupied(sample);

    if (!(sample->width > 0) || occupied > MOST_SIZES)
        return 0;

    outline seen = outline_of(sample);
    if (!seen.anchor || seen.gap == 0)
        return 0;

    /* A pair wins a near tie, since its steps are round numbers. */
    cmx_lattice unit = converted_unit(sample, scale, seen);
    double least = unit.step > 0 ? cmx_min(1.02 * sample->width / unit.step, 0.9) : 0.9;
    lattices[0] = lattices[1] = (cmx_lattice){0};
    try_pairs(sample, scale, seen.anchor, lattices, &least);
    if (lattices->step == 0) {
        *lattices = unit;
        return unit.step > 0;
    }

    /* Evens and fives look like evens and 5, 15, 25, until a five is the anchor. */
    const cmx_class *other = fullest_off(sample, lattices[1]);
    if (other)
        try_pairs(sample, scale, other, lattices, &least);
    return 2;
}

/* From a point of the lattice to the lower limit of its class. */
static double to_lower_limit(const cmx_sample *sample, cmx_lattice lattice, bool as_measured)
{
    const cmx_class *closed = cmx_first_closed(sample);
    double shift = (closed->lower + closed->upper) / 2 - closed->value; /* by --classes */

    return (as_measured ? shift / sample->width * lattice.step : shift) - lattice.step / 2;
}

bool cmx_regroup_on(const cmx_sample *sample, const cmx_lattice *lattices, int n, bool as_measured,
                    cmx_pool *pool, cmx_sample *regrouped)
{
    cmx_sample widened = *sample;

    widened.classes = cmx_pool_copy(pool, sample->classes, sample->n_classes, sizeof(cmx_class));
    if (!widened.classes)
        return false;
    for (cmx_class *c = widened.classes; c < widened.classes + widened.n_classes; c++)
        for (int i = 0; i < n && !cmx_class_is_open(c); i++)
            if (is_on(lattices[i], c->value, sample->width)) {
                c->lower = nearest_point(lattices[i], c->value) +
                           to_lower_limit(sample, lattices[i], as_measured);
                c->upper = c->lower + lattices[i].step;
                break;
            }
    if (!cmx_regroup(&widened, lattices->origin + to_lower_limit(sample, *lattices, as_measured),
                     lattices->step, pool, regrouped))
        return false;
    *regrouped = cmx_sample_trim(regrouped);
    return true;
}
