#include "report/settings_json.h"

#include "report/counts_json.h"
#include "report/json.h"

static json_t *fixed_json(const cmx_fixed *fixed, const cmx_stock_knowledge *stock)
{
    json_t *array = json_array();

    for (int i = 0; i < CMX_N_HELD_VALUES; i++)
        if (stock->held[cmx_held_parameters[i]])
            cmx_push(&array, json_sprintf("%s=%.10g", cmx_held_names[i],
                                          stock->value[cmx_held_parameters[i]]));

    for (int q = 0; fixed && q < CMX_N_QUANTITIES; q++)
        for (int j = 0; j < CMX_MAX_COHORTS; j++)
            if (fixed->held[q][j])
                cmx_push(&array, json_sprintf("%s%d=%.10g", cmx_quantity_names[q], j + 1,
                                              fixed->value[q][j]));
    return array;
}

/* An empty list, or no counts, leaves the choice to the program. */
static void put_models(json_t **object, const cmx_plan *plan)
{
    json_t *families = json_array(), *spreads = json_array();

    for (int i = 0; i < plan->n_families; i++)
        cmx_push(&families, json_string(plan->families[i]->name));
    for (int i = 0; i < plan->n_spreads; i++)
        cmx_push(&spreads, json_string(cmx_spread_names[plan->spreads[i]]));
    cmx_put(object, "k",
            plan->k_most > 0 ? cmx_json_numbers((double[]){plan->k_least, plan->k_most}, 2)
                             : json_null());
    cmx_put(object, "families", families);
    cmx_put(object, "spreads", spreads);
    cmx_put(object, "start", cmx_json_numbers(plan->start, plan->n_start));
}

json_t *cmx_settings_json(const cmx_settings *settings, const cmx_read_options *read)
{
    json_t *object = json_object(), *where = json_array();

    cmx_put_text(&object, "groups",
                 settings->has_groups ? cmx_group_kind_names[settings->groups] : NULL);
    if (settings->has_groups)
        cmx_put(&object, "group_prior", cmx_group_prior_json(settings->groups));
    cmx_put_text(&object, "noun", settings->noun);
    cmx_put_text(&object, "known", read->known);
    cmx_put_text(&object, "criterion", cmx_criterion_names[settings->plan.criterion]);
    cmx_put_text(&object, "means", cmx_spacing_names[settings->plan.spacing]);
    cmx_put(&object, "fixed", fixed_json(settings->plan.fixed, &settings->stock));
    cmx_put(&object, "keep_implausible", json_boolean(settings->plan.any_shape));
    cmx_put_number(&object, "level", settings->level);
    cmx_put_number(&object, "seed", settings->plan.seed);
    cmx_put_number(&object, "bootstrap", (double)settings->bootstrap);
    cmx_put_number(&object, "test_count", (double)settings->test_count);
    cmx_put_number(&object, "min_probability", settings->min_probability);
    put_models(&object, &settings->plan);
    for (int i = 0; i < read->n_where; i++)
        cmx_push(&where, cmx_json_text(read->where[i]));
    cmx_put(&object, "where", where);
    cmx_put(&object, "options", cmx_json_notes(&settings->options));
    return object;
}
