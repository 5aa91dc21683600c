#include "analysis/known_by.h"

#include <math.h>

#include "base/vector.h"

static double log_share(double some, double all)
{
    return some > 0 ? some * log(cmx_min(some / all, 1)) : 0;
}

double cmx_evidence_by_group(const double *known, int n_groups, double animals)
{
    /* Equal numbers are the mark of a quota, which has one parameter and would seldom come by
     * chance. But nobody sets a quota and then examines most of the animals. */
    const double worth_of_quota = 2;
    bool is_quota = n_groups > 1 && n_groups * known[0] < 2 * animals / 3;

    for (int g = 1; g < n_groups; g++)
        is_quota &= fabs(known[g] - known[0]) <= 0.03 * known[0];

    double sum = is_quota ? worth_of_quota - log(animals) / 2 : -n_groups * log(animals) / 2,
           others = animals;

    for (int g = 0; g < n_groups; g++) {
        sum += log_share(known[g], animals);
        others -= known[g];
    }
    return sum + log_share(others, animals);
}

double cmx_evidence_at_random(double known, double animals)
{
    return cmx_evidence_by_group(&known, 1, animals);
}

/* With about as many chosen from each stratum, which is one parameter. */
static double evidence_of_quota(const double *known, const double *animals, int strata)
{
    double quota = known[cmx_largest(known, strata)], best = -INFINITY;

    for (int step = 0; step < 8; step++) {
        double sum = 0;

        for (int at = 0; at < strata; at++) {
            double chance = cmx_min(quota / (animals[at] + 1e-9), 0.9);

            sum += known[at] * log(chance) + (animals[at] - known[at]) * log1p(-chance);
        }
        best = cmx_max(best, sum);
        quota *= 0.85;
    }
    return best;
}

/* With a chance of being chosen for each of some equal stretches of size, as many as fit best,
 * or a quota. Their number is one more parameter. */
static double evidence_by_size(const cmx_sample *sample, double scale)
{
    enum { MOST_STRATA = 24 };
    double charge = log(scale * cmx_sample_total(sample)) / 2;
    double least = sample->classes->value,
           span = sample->classes[sample->n_classes - 1].value - least, best = -INFINITY;

    for (int strata = 1; strata <= MOST_STRATA; strata++) {
        double known[MOST_STRATA] = {0}, animals[MOST_STRATA] = {0}, sum = strata > 1 ? -charge : 0;

        for (size_t i = 0; i < sample->n_classes; i++) {
            int at =
                cmx_min_int((int)((sample->classes[i].value - least) / span * strata), strata - 1);

            known[at] += scale * cmx_class_known(sample, i);
            animals[at] += scale * sample->classes[i].count;
        }
        for (int at = 0; at < strata; at++)
            sum += animals[at] > 0 ? log_share(known[at], animals[at]) +
                                         log_share(animals[at] - known[at], animals[at]) - charge
                                   : 0;
        best =
            cmx_max(best, cmx_max(sum, evidence_of_quota(known, animals, strata) - 1.5 * charge));
    }
    return best;
}

void cmx_warn_of_choice_by_group(cmx_log *log)
{
    cmx_warn(log, "known_by_group",
             "The known %s are not in the shares that their sizes suggest, so they were taken as "
             "chosen by group, and cut-offs and probabilities use the shares among the rest. If "
             "they were chosen at random or by size, add --known-by size.",
             log->noun);
}

bool cmx_notice_choice_by_group(const cmx_task *task, const cmx_plan *plan,
                                const cmx_workspace *workspace, cmx_log *log, cmx_prepared *p)
{
    const cmx_sample *sample = &p->sample;
    const cmx_selection *selection = &workspace->search.selection;
    cmx_grid grid = workspace->problem.fine;
    double known[CMX_MAX_COHORTS];

    /* Ages are not known until they are read, so animals cannot be chosen by them. */
    if (!sample->known || sample->ages || sample->known_by_group ||
        task->settings->known_by != CMX_BY_UNSAID ||
        grid.total - p->scale * cmx_all_known(sample) < CMX_LEAST_ANIMALS)
        return false;

    cmx_model model = cmx_candidate_model(&workspace->problem, plan, cmx_best(selection));
    cmx_fit by_size = workspace->search.fits[selection->best], by_group = by_size;

    grid.known_by_group = true;
    cmx_finish(&grid, &model, &by_group, 1e-3);
    for (int g = 0; g < sample->n_groups; g++)
        known[g] = p->scale * cmx_sample_known(sample, g);
    double lead = by_group.height.loglik +
                  cmx_evidence_by_group(known, sample->n_groups, grid.total) -
                  by_size.height.loglik - CMX_LEAD_BY_GROUP;

    p->sample.known_by_group = lead > evidence_by_size(sample, p->scale);
    if (sample->known_by_group)
        cmx_warn_of_choice_by_group(log);
    else if (lead > cmx_evidence_at_random(p->scale * cmx_all_known(sample), grid.total))
        cmx_warn(
            log, "known_by_size",
            "The known %s do not look like a random pick, and were taken as chosen by size. If so "
            "many of each group were picked, the shares are wrong: add --known-by group.",
            log->noun);
    return sample->known_by_group;
}
