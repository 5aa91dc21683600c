#include "report/known_json.h"

#include <math.h>

#include "report/json.h"

static int groups_in(const cmx_analysis *a)
{
    return a->traits                  ? a->traits->animals.n_groups
           : a->prepared.sample.known ? a->prepared.sample.n_groups
                                      : 0;
}

/* Real ones, not raised. */
static double known_animals(const cmx_analysis *a, int label)
{
    double count = a->traits || !label ? 0 : cmx_sample_known(&a->prepared.sample, label - 1);

    for (size_t i = 0; a->traits && label && i < a->traits->animals.n; i++)
        count += a->traits->animals.rows[i].label == label ? a->traits->animals.rows[i].count : 0;
    return a->prepared.scale * count;
}

void cmx_put_known_cohort(json_t **cohort, const cmx_analysis *a, int j)
{
    cmx_pool scratch = {0};
    const char *name = cmx_stand_in_name(&scratch, a, j);

    if (name)
        cmx_put(cohort, "name", scratch.failed ? NULL : cmx_json_text(name));
    if (!isnan(cmx_age_of(a, j)))
        cmx_put_number(cohort, "age", cmx_age_of(a, j));
    if (groups_in(a) > 0)
        cmx_put_number(cohort, "known",
                       known_animals(a, a->traits ? a->traits->groups.groups[j].label
                                                  : a->choice.mixture.cohorts[j].label));
    if (a->findings.is_recounted)
        cmx_put_number(cohort, "fitted_weight", a->findings.fitted_weights[j]);
    cmx_pool_free(&scratch);
}

static json_t *confusion_json(const cmx_analysis *a)
{
    json_t *rows = json_array();
    int n = groups_in(a);

    for (int label = 1; label <= n; label++) {
        json_t *row = json_object();

        cmx_put_text(&row, "label", a->prepared.labels[label]);
        cmx_put(&row, "assigned", cmx_json_numbers(a->findings.confusion->of[label] + 1, n));
        cmx_put_number(&row, "elsewhere", a->findings.confusion->of[label][0]);
        cmx_push(&rows, row);
    }
    return rows;
}

static json_t *functions_json(const cmx_linear *functions, int n, int d)
{
    json_t *array = json_array();

    for (int i = 0; i < n; i++) {
        json_t *function = json_object();

        cmx_put_number(&function, "constant", functions[i].constant);
        cmx_put(&function, "slopes", cmx_json_numbers(functions[i].slopes, d));
        cmx_push(&array, function);
    }
    return array;
}

static json_t *discriminant_json(const cmx_analysis *a)
{
    const cmx_groups *groups = &a->traits->groups;
    cmx_discriminant found = cmx_discriminant_of(a);
    json_t *object = json_object();

    cmx_put(&object, "logs", json_boolean(groups->family->positive));
    cmx_put(&object, "scores", functions_json(found.scores, groups->k, groups->d));
    cmx_put(&object, "axes", functions_json(found.axes, found.n_axes, groups->d));
    cmx_put(&object, "explained", cmx_json_numbers(found.explained, found.n_axes));
    return object;
}

void cmx_put_known(json_t **sample, const cmx_analysis *a)
{
    if (groups_in(a) > 0) {
        json_t *known = json_object();
        bool by_group =
            a->traits ? a->traits->animals.known_by_group : a->prepared.sample.known_by_group;
        double count = 0;

        for (int label = 1; label <= groups_in(a); label++)
            count += known_animals(a, label);
        cmx_put_number(&known, "count", count);
        cmx_put_text(&known, "by", cmx_known_by_names[by_group ? CMX_BY_GROUP : CMX_BY_SIZE]);
        cmx_put(&known, "keyed", json_boolean(a->findings.key && isfinite(a->findings.key->worth)));
        cmx_put(sample, "known", known);
    }
    if (a->findings.confusion) {
        cmx_put_number(sample, "cross_validated", cmx_share_right(a->findings.confusion));
        cmx_put(sample, "confusion", confusion_json(a));
    }
    if (a->traits && a->traits->groups.k > 1)
        cmx_put(sample, "discriminant", discriminant_json(a));
}

json_t *cmx_key_json(const cmx_analysis *a)
{
    const cmx_age_key *key = a->findings.key;
    json_t *rows = json_array();
    int k = a->choice.mixture.k;

    for (size_t i = 0; i < key->classes.n_classes; i++) {
        const cmx_class *c = &key->classes.classes[i];
        json_t *row = json_object();

        cmx_put_number(&row, "size", c->value);
        cmx_put_number(&row, "lower", c->lower);
        cmx_put_number(&row, "upper", c->upper);
        cmx_put_number(&row, "count", c->count);
        cmx_put_number(&row, "aged", a->prepared.scale * cmx_class_known(&key->classes, i));
        cmx_put(&row, "chances", cmx_json_numbers(key->chances + i * (size_t)k, k));
        cmx_push(&rows, row);
    }
    return rows;
}
