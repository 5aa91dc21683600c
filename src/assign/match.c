#include "assign/match.h"

#include "base/text.h"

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
        if (cmx_saved_find(saved, e->name) == saved->together && (*e->name || !saved->together) &&
            n_unmatched++ == 0)
            unmatched = e;
    if (saved->together && unmatched)
        cmx_note(&table->notes, &table->pool,
                 "The model has no shares for %zu sample%s, such as \"%s\". Those of all its "
                 "samples were used.",
                 n_unmatched, cmx_plural((double)n_unmatched), unmatched->name);
    if (saved->together)
        return CMX_OK;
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

    return CMX_OK;
}
