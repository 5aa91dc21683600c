#include "rules/spikes.h"

#include "rules/plausible.h"

/* A spike is at least this many times as high as each neighbour. */
static const double least_ratio = 2;

/* It is this many SDs above them. There are only two ends to test, and many other classes. */
static const double inner_z = 4.5, end_z = 3.5;

/* The neighbours are the next three steps, or all within this share of the size. */
enum { LEAST_REACH = 3 };
static const double reach_in_size = 0.03;

typedef struct {
    double animals, highest;
} side;

static side side_of(const cmx_steps *s, int i, int direction)
{
    int reach = (int)cmx_clamp(reach_in_size * (s->first + i), LEAST_REACH, s->n);
    side found = {0};

    for (int distance = 1; distance <= reach; distance++) {
        double count = cmx_count_at(s, i + direction * distance);

        found.animals += count;
        if (distance <= LEAST_REACH)
            found.highest = cmx_max(found.highest, count);
    }
    return found;
}

/* What an end class could hold if the counts went on rising toward it as they have been. */
static double trend_toward(const cmx_steps *s, int i, int inward)
{
    double next = cmx_count_at(s, i + inward), beyond = cmx_count_at(s, i + 2 * inward);

    return next * cmx_max((next + s->least) / (beyond + s->least), 1);
}

/* How far the peak of the narrowest real cohort could rise over the next class. The largest animals
 * are seldom that narrow. */
static double peak_ratio(double steps_from_zero, bool is_last)
{
    double sd = (is_last ? 3 : 1) * CMX_LEAST_CV * steps_from_zero;

    return cmx_max(exp(cmx_min(0.5 / (sd * sd), 100)), least_ratio);
}

double cmx_spike_at(const cmx_steps *s, int i)
{
    double count = s->counts[i], usual = cmx_max(cmx_count_at(s, i - 1), cmx_count_at(s, i + 1));
    bool is_first = i == 0, is_last = i == s->n - 1;

    if (count < end_z * s->least || count < least_ratio * usual)
        return 0;

    side below = side_of(s, i, -1), above = side_of(s, i, 1);
    if ((below.animals == 0 && !is_first) || (above.animals == 0 && !is_last))
        return 0;
    if (is_first || is_last)
        usual = cmx_max(cmx_typical_around(s, i, 1, 2), trend_toward(s, i, is_first ? 1 : -1));
    else
        usual = cmx_max(below.highest, above.highest);
    if (count < peak_ratio(s->first + i, is_last) * usual)
        return 0;

    /* The square root of a count has a steady variance. Raised counts have more. */
    double z = 2 * (sqrt(count) - sqrt(usual + s->least)) / sqrt(cmx_max(3 * s->least - 2, 1));
    return z > (is_first || is_last ? end_z : inner_z) ? count - cmx_typical_around(s, i, 1, 2) : 0;
}
