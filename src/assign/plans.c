#include "assign/plans.h"

#include "infer/power.h"
#include "report/json.h"

static json_t *cohort_json(const cmx_saved_sample *sample, const cmx_prospect *prospect, int j)
{
    static const char *const keys[CMX_N_QUANTITIES] = {"weight_width", "mean_width", "sd_width"};
    json_t *object = json_object();

    cmx_put_text(&object, "label", sample->names[j]);
    for (cmx_quantity q = 0; q < CMX_N_QUANTITIES; q++) {
        cmx_put_number(&object, cmx_quantity_names[q],
                       cmx_cohort_value(&sample->population.mixture.cohorts[j], q));
        cmx_put_number(&object, keys[q], prospect->widths[j][q]);
    }
    return object;
}

static json_t *plan_json(const cmx_saved_sample *sample, const cmx_trial *trial, double animals)
{
    cmx_prospect prospect;
    if (!cmx_prospect_of(trial, animals, &prospect))
        return NULL;

    json_t *object = json_object(), *cohorts = json_array();
    cmx_put_text(&object, "sample", sample->name);
    cmx_put_number(&object, "animals", animals);
    cmx_put_number(&object, "right_count", prospect.right);
    cmx_put_number(&object, "fewer", prospect.fewer);
    cmx_put_number(&object, "more", prospect.more);
    for (int j = 0; j < sample->k; j++)
        cmx_push(&cohorts, cohort_json(sample, &prospect, j));
    cmx_put(&object, "cohorts", cohorts);
    return object;
}

json_t *cmx_plans(const cmx_saved *saved, const cmx_settings *settings, const double *animals,
                  int n)
{
    json_t *document = json_object(), *used = json_object(), *plans = json_array();

    for (const cmx_saved_sample *s = saved->samples; s < saved->samples + saved->n; s++) {
        cmx_trial trial = {s->population,   s->spread,           saved->spacing,
                           settings->level, settings->plan.seed, settings->progress};

        for (int i = 0; s->k > 0 && i < n; i++)
            cmx_push(&plans, plan_json(s, &trial, animals[i]));
    }
    cmx_put_number(&used, "level", settings->level);
    cmx_put_number(&used, "seed", settings->plan.seed);
    cmx_put_number(&used, "trials", CMX_TRIAL_SAMPLES);
    cmx_put_text(&used, "noun", saved->noun);
    cmx_put_text(&document, "program", "cohortmix " PACKAGE_VERSION);
    cmx_put(&document, "settings", used);
    cmx_put(&document, "plans", plans);
    return document;
}
