#include "rules/plausible.h"

#include "model/map.h"

#include <math.h>

const char *const cmx_flaw_names[CMX_N_FLAWS] = {
    NULL,           "too few animals", "collapsed",
    "out of order", "too close",       "outside the range",
    "split",        "too broad",       "not among the known"};
const char *const cmx_flaw_clauses[CMX_N_FLAWS] = {
    NULL,
    "one of its cohorts holds only a few sizes",
    "one of its cohorts is a spike on a few sizes",
    "a broad cohort lies under a narrow one, so its cohorts do not come in order of size",
    "two of its cohorts nearly coincide, and only describe the shape of one",
    "one of its cohorts lies almost wholly outside the range",
    "two of its cohorts form one hump, and one wider cohort explains that as well",
    "one of its cohorts is very broad, and narrow ones explain the sizes almost as well",
    "one of its cohorts has no known animals, though it would have had some"};

/* A cohort of three loses a trace of them to its neighbours, and to rounding. */
bool cmx_has_too_few(double animals)
{
    return animals < 2.99;
}

/* At this separation two equal normal curves sum to almost exactly a third. */
bool cmx_is_too_close(double separation)
{
    return separation < 1;
}

/* Two equal normal curves less than 2 SDs apart have one mode. A gain of 3 in log-likelihood is
 * what a cohort's mean and weight give by chance 1 time in 20. */
bool cmx_is_split(double separation, double gain)
{
    return separation < 2 && gain < 3;
}

/* Sizes within an age rarely have a CV over 0.3, so such a cohort must win by strong evidence: a
 * criterion 6 lower (Kass and Raftery 1995). Cutting up a real broad cohort seldom halves its CV.
 */
bool cmx_is_too_broad(double cv, double rival_cv, double rival_distance)
{
    return cv > 0.3 && rival_cv < cv / 2 && rival_distance < 6;
}

/* A cohort too narrow to be real, that sits on a far broader one or fills one class among others.
 */
static bool is_heap_beside(const cmx_cohort *own, const cmx_cohort *other, double step)
{
    double cv = own->sd / own->mean, gap = fabs(own->mean - other->mean);

    if (own->label || !(cv > 0 && cv < CMX_LEAST_CV))
        return false;
    return (3 * cv < other->sd / other->mean && gap < 4 * other->sd) ||
           (own->sd < 0.6 * step && gap < 4 * step);
}

/* A cohort that fills one class is real if it holds enough animals, and stands clear of the others.
 * One that is held up only by the limit on the ratio of SDs is a spike. */
static bool has_collapsed(const cmx_model *model, const cmx_mixture *mixture, int j)
{
    const cmx_cohort *own = &mixture->cohorts[j];
    double step = sqrt(12) * model->limits.sd.lower;

    if ((j > 0 && is_heap_beside(own, own - 1, step)) ||
        (j + 1 < mixture->k && is_heap_beside(own, own + 1, step)))
        return true;
    return cmx_sd_at_limit(model, mixture, j) && own->sd > 1.01 * model->limits.sd.lower;
}

/* Every quantile of the central 95% should rise from one cohort to the next. */
static bool is_out_of_order(const cmx_cohort *own, const cmx_cohort *next)
{
    return next->mean - own->mean < 1.96 * fabs(next->sd - own->sd);
}

static bool is_unseen(const cmx_density *density, int j, const cmx_gear *gear)
{
    return cmx_gear_catches(gear, &density->components[j], NULL) < 0.1;
}

cmx_flaw cmx_flaw_of(const cmx_model *model, const cmx_mixture *mixture, const cmx_gear *gear)
{
    const cmx_cohort *c = mixture->cohorts;
    cmx_density density;
    bool truncated = cmx_gear_selects(gear) && cmx_density_init(&density, mixture);

    for (int j = 0; j < mixture->k; j++) {
        /* Known animals vouch for their cohorts. */
        bool unvouched_pair = j > 0 && !(c[j].label && c[j - 1].label);

        if (has_collapsed(model, mixture, j))
            return CMX_COLLAPSED;
        if (unvouched_pair && is_out_of_order(&c[j - 1], &c[j]))
            return CMX_OUT_OF_ORDER;
        if (unvouched_pair && cmx_is_too_close(cmx_separation(mixture, j - 1)))
            return CMX_TOO_CLOSE;
        if (truncated && is_unseen(&density, j, gear))
            return CMX_UNSEEN;
    }
    return CMX_SOUND;
}

/* A real cohort would seldom have had no known animal where this many were due. */
static const double most_due = 2;

bool cmx_is_contradicted(const cmx_sample *sample, double scale, const cmx_mixture *mixture)
{
    double due[CMX_MAX_COHORTS] = {0}, membership[CMX_MAX_COHORTS];
    cmx_density density;

    if (!sample->known || mixture->k == sample->n_groups ||
        (sample->known_by_group && sample->n_groups == 1))
        return false;
    if (!cmx_cohort_ages(sample->ages, mixture, membership) || !cmx_density_init(&density, mixture))
        return true;
    for (size_t i = 0; i < sample->n_classes; i++) {
        double known = scale * cmx_class_known(sample, i);

        if (known > 0)
            cmx_density_at(&density, sample->classes[i].lower, sample->classes[i].upper,
                           membership);
        for (int j = 0; known > 0 && j < mixture->k; j++)
            due[j] += mixture->cohorts[j].label ? 0 : known * membership[j];
    }
    return due[cmx_largest(due, mixture->k)] > most_due;
}
