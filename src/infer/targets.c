#include "infer/targets.h"

#include <math.h>

static void count_targets(cmx_targets *targets, const cmx_model *model)
{
    targets->k = model->k;
    targets->ages = model->ages;
    targets->last_spaced = cmx_model_spaced_cohorts(model) - 1;
    targets->n_growth = model->spacing == CMX_GROWTH && cmx_model_is_spaced(model) ? 2 : 0;
    targets->n = CMX_N_QUANTITIES * targets->k + targets->n_cutoffs + targets->n_growth;
    if (model->spacing == CMX_GEOMETRIC)
        cmx_targets_add_ratio(targets);
}

void cmx_targets_add_ratio(cmx_targets *targets)
{
    if (targets->n_growth == 0 && targets->last_spaced > 0) {
        targets->n_growth = 1;
        targets->n++;
    }
}

const char *cmx_growth_target_name(const cmx_targets *targets, int i)
{
    static const char *const of_curve[] = {"linf", "k"};

    return targets->n_growth == 1 ? "ratio" : of_curve[i];
}

void cmx_targets_init(cmx_targets *targets, const cmx_model *model, const cmx_mixture *mixture,
                      cmx_interval span)
{
    cmx_density density;

    targets->n_cutoffs = cmx_density_init(&density, mixture)
                             ? cmx_find_cutoffs(&density, span, targets->cutoffs)
                             : 0;
    count_targets(targets, model);
}

void cmx_targets_move(cmx_targets *targets, const cmx_model *model, const int *place)
{
    for (cmx_cutoff *cut = targets->cutoffs; cut < targets->cutoffs + targets->n_cutoffs; cut++) {
        cut->below = place[cut->below];
        cut->above = place[cut->above];
    }
    count_targets(targets, model);
}

/* The K at which a von Bertalanffy curve has made `share` of its rise to `far` by `near`. */
static double growth_constant(double near, double far, double share)
{
    cmx_interval k = {1e-9, 20};

    for (int step = 0; step < 60; step++) {
        double middle = (k.lower + k.upper) / 2;

        *(expm1(-middle * near) / expm1(-middle * far) < share ? &k.lower : &k.upper) = middle;
    }
    return k.lower;
}

static void evaluate_growth(const cmx_targets *targets, const cmx_mixture *mixture, double *values)
{
    const cmx_cohort *c = mixture->cohorts;
    int last = targets->last_spaced;
    double age[CMX_MAX_COHORTS] = {0};

    cmx_cohort_ages(targets->ages, mixture, age);
    if (targets->n_growth == 1) {
        values[0] = pow(c[last].mean / c[0].mean, 1 / (age[last] - age[0]));
        return;
    }
    values[1] = growth_constant(age[1] - age[0], age[last] - age[0],
                                (c[1].mean - c[0].mean) / (c[last].mean - c[0].mean));
    values[0] = c[0].mean - (c[last].mean - c[0].mean) / expm1(-values[1] * (age[last] - age[0]));
}

void cmx_targets_evaluate(const cmx_targets *targets, const cmx_mixture *mixture, double *values)
{
    const cmx_cohort *c = mixture->cohorts;
    cmx_density density;
    bool valid = targets->n_cutoffs > 0 && cmx_density_init(&density, mixture);

    for (cmx_quantity quantity = 0; quantity < CMX_N_QUANTITIES; quantity++)
        for (int j = 0; j < targets->k; j++)
            *values++ = cmx_cohort_value(&c[j], quantity);
    for (const cmx_cutoff *cut = targets->cutoffs; cut < targets->cutoffs + targets->n_cutoffs;
         cut++)
        *values++ = valid ? cmx_overtaking_size(&density, cut->below, cut->above) : NAN;
    if (targets->n_growth > 0)
        evaluate_growth(targets, mixture, values);
}
