#include "report/counts_json.h"

#include "infer/power.h"
#include "report/json.h"

#include <math.h>

static cmx_estimate odds_of(cmx_estimate share)
{
    return (cmx_estimate){share.value / (1 - share.value), share.se / cmx_square(1 - share.value),
                          share.lower / (1 - share.lower), share.upper / (1 - share.upper)};
}

static json_t *groups_json(const cmx_analysis *a)
{
    json_t *object = json_object(), *counts = json_array();

    for (int k = 1; k <= CMX_MAX_COHORTS; k++)
        if (!isnan(a->counts.chance[k])) {
            json_t *count = json_object();

            cmx_put_number(&count, "k", k);
            cmx_put_number(&count, "chance", a->counts.chance[k]);
            cmx_push(&counts, count);
        }
    cmx_put(&object, "counts", counts);
    cmx_put_number(&object, "weighed_as", a->counts.animals);
    cmx_put_number(&object, "count_odds", a->counts.odds);
    cmx_put_number(&object, "log_bayes_factor", a->counts.log_bayes_factor);
    if (a->task.settings->groups == CMX_SEXES && a->choice.mixture.k == 2) {
        cmx_estimate ratio =
            odds_of(a->findings.estimates[cmx_target_of(&a->findings.targets, CMX_WEIGHTS, 0)]);

        cmx_put_estimates(&object, "sex_ratio", &ratio, 1);
    }
    return object;
}

static json_t *tests_json(const cmx_findings *findings)
{
    json_t *array = json_array();

    for (int i = 0; i < findings->n_count_tests; i++) {
        json_t *test = json_object();

        cmx_put_number(&test, "k", findings->count_tests[i].k);
        cmx_put_number(&test, "statistic", findings->count_tests[i].statistic);
        cmx_put_number(&test, "p", findings->count_tests[i].p);
        cmx_push(&array, test);
    }
    return array;
}

/* Two groups d SDs apart have, together, an SD that is sqrt(1 + d²/4) times their own. */
static json_t *detectable_json(const cmx_analysis *a)
{
    double separation = cmx_detectable_separation(a->choice.selection.n_effective);
    json_t *object = json_object();

    cmx_put_number(&object, "separation", separation);
    cmx_put_number(&object, "gap",
                   separation * a->choice.mixture.cohorts->sd / hypot(1, separation / 2));
    return object;
}

void cmx_put_counts(json_t **sample, const cmx_analysis *a)
{
    if (a->counts.weighed)
        cmx_put(sample, "groups", groups_json(a));
    if (a->task.settings->test_count > 0)
        cmx_put(sample, "count_tests", tests_json(&a->findings));
    if (a->choice.mixture.k == 1 && a->task.settings->plan.k_most != 1 && !a->prepared.n_unknown &&
        !a->followed.ids[0])
        cmx_put(sample, "detectable", detectable_json(a));
}

static void put_regression(json_t **object, const char *key, cmx_regression line)
{
    cmx_put(object, key, cmx_json_numbers((double[]){line.intercept, line.slope, line.sd}, 3));
}

json_t *cmx_group_prior_json(cmx_group_kind kind)
{
    const cmx_group_shape *shape = &cmx_group_shapes[kind];
    json_t *object = json_object();

    put_regression(&object, "first_gap", shape->first_gap);
    put_regression(&object, "next_gap", shape->next_gap);
    put_regression(&object, "first_cv", shape->first_cv);
    put_regression(&object, "next_cv", shape->next_cv);
    cmx_put_number(&object, "cv_persistence", shape->cv_persistence);
    put_regression(&object, "first_share", shape->first_share);
    put_regression(&object, "next_share", shape->next_share);

    cmx_put_number(&object, "background", cmx_group_habits[kind].background);
    cmx_put_number(&object, "masses", CMX_CHANCE_OF_MASSES);
    return object;
}
