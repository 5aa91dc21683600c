#include "assign/match.h"

#include "base/text.h"
#include "base/vector.h"

#include <math.h>

static bool is_near_a_cohort(const cmx_density *density, double size)
{
    for (int j = 0; j < density->k; j++)
        if (cmx_min(cmx_density_share(density, j, -INFINITY, size),
                    cmx_density_share(density, j, size, INFINITY)) > 1e-7)
            return true;
    return false;
}

/* Some cohort is always the likeliest, even for a size in the wrong unit. */
static void note_far_sizes(cmx_dataset *dataset, const cmx_saved *saved)
{
    cmx_table *table = &dataset->records.table;
    const cmx_class *example = NULL;
    double far = 0;

    for (const cmx_entry *e = dataset->entries; e < dataset->entries + dataset->n; e++) {
        const cmx_saved_sample *fit = cmx_saved_find(saved, e->name);
        size_t n = fit && fit->densities ? e->sizes.n_classes : 0, seen = 0;

        for (int from_top = 0; from_top < 2; from_top++)
            for (size_t depth = 0; seen < n; depth++, seen++) {
                const cmx_class *c = &e->sizes.classes[from_top ? n - 1 - depth : depth];
                if (is_near_a_cohort(fit->densities, c->value))
                    break;

                far += c->count;
                example = example || c->count == 0 ? example : c;
            }
    }
    if (example)
        cmx_note(&table->notes, &table->pool,
                 "%g size%s, such as %g (line %u), far outside every cohort of the model. Check "
                 "the units, and for typing slips.",
                 far, cmx_plural(far), example->value, example->line);
}

cmx_status cmx_check_assignable(cmx_dataset *dataset, const cmx_saved *saved, cmx_error *err)
{
    cmx_table *table = &dataset->records.table;
    const cmx_entry *unmatched = NULL;
    size_t n_unmatched = 0;

    if (dataset->n_traits != saved->n_traits)
        return cmx_fail(err, CMX_ERR_INPUT,
                        "the model has %d trait%s, but %d %s read from %s. Give -c once for each, "
                        "in the model's order.",
                        saved->n_traits, cmx_plural(saved->n_traits), dataset->n_traits,
                        dataset->n_traits == 1 ? "was" : "were", table->source.file);
    for (const cmx_entry *e = dataset->entries; e < dataset->entries + dataset->n; e++)
        if (!cmx_saved_find(saved, e->name) && n_unmatched++ == 0)
            unmatched = e;
    if (unmatched && n_unmatched == dataset->n)
        return cmx_fail(err, CMX_ERR_INPUT,
                        "the model has a fit for each sample, such as \"%.60s\", and none matches "
                        "%s. Name the column of samples with --by.",
                        saved->samples->name, table->source.file);
    if (unmatched)
        cmx_note(
            &table->notes, &table->pool,
            "The model has no fit for %zu sample%s, such as \"%s\". Those rows have no cohort.",
            n_unmatched, cmx_plural((double)n_unmatched), unmatched->name);
    note_far_sizes(dataset, saved);
    return CMX_OK;
}
