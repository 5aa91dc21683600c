#include "analysis/pooling.h"

#include <math.h>

#include "base/order.h"
#include "base/vector.h"

typedef struct {
    const cmx_sample *sample;
    size_t at;
    double per_count, per_known;
} source;

double cmx_animals_per_count(const cmx_entry *entry)
{
    double total = cmx_sample_total(&entry->sizes);

    for (size_t i = 0; i < entry->animals.n; i++)
        total += entry->animals.rows[i].count;
    return entry->sample_size > 0 && total > 0 ? entry->sample_size / total : 1;
}

static void pool_animals(const cmx_dataset *dataset, cmx_pool *pool, cmx_animals *all)
{
    *all = (cmx_animals){dataset->n_traits, dataset->records.labels.n, .n = 0};
    for (size_t s = 0; s < dataset->n; s++) {
        const cmx_animals *own = &dataset->entries[s].animals;
        double per_count = cmx_animals_per_count(&dataset->entries[s]);

        for (int t = 0; t < own->n_traits && own->n > 0; t++)
            all->step[t] = all->n == 0 ? own->step[t] : cmx_min(all->step[t], own->step[t]);
        for (size_t i = 0; i < own->n && !pool->failed; i++)
            cmx_animals_add(all, cmx_traits_of(own, i),
                            (cmx_animal){per_count * own->rows[i].count, own->rows[i].line,
                                         own->rows[i].label, (uint32_t)s},
                            pool);
    }
}

/* Lists every class of every sample, and notes it among the clusters. */
static void list_classes(const cmx_dataset *dataset, source *sources, cmx_ranked *order,
                         cmx_pool *pool, cmx_clusters *samples)
{
    uint32_t n = 0;

    for (size_t s = 0; s < dataset->n; s++) {
        const cmx_sample *own = &dataset->entries[s].sizes;
        double per_count = cmx_animals_per_count(&dataset->entries[s]);

        /* Columns of known animals hold real ones, not raised. */
        double per_known = dataset->records.roles.known.n > 1 ? 1 : per_count;

        for (size_t i = 0; i < own->n_classes; i++, n++) {
            const cmx_class *c = &own->classes[i];
            double size = cmx_class_is_open(c) ? c->lower + c->upper : c->value;

            sources[n] = (source){own, i, per_count, per_known};
            order[n] = (cmx_ranked){size, n};
            cmx_clusters_add(samples, (cmx_clustered){size, per_count * c->count, s, 0}, pool);
            for (int g = 0; g < own->n_groups; g++)
                cmx_clusters_add(
                    samples,
                    (cmx_clustered){size,
                                    per_known * own->known[i * (size_t)own->n_groups + (size_t)g],
                                    s, g + 1},
                    pool);
        }
    }
}

/* Samples recorded in different steps are pooled in the finest, where the rules will find the
 * others. */
static cmx_class in_common_width(cmx_class c, double own_width, double width)
{
    if (own_width > width && !cmx_class_is_open(&c)) {
        c.lower = c.value + (c.lower - c.value) * width / own_width;
        c.upper = c.value + (c.upper - c.value) * width / own_width;
    }
    return c;
}

static bool add_class(const source *from, cmx_log *log, cmx_sample *all)
{
    const cmx_sample *own = from->sample;
    cmx_class c = in_common_width(own->classes[from->at], own->width, all->width);
    cmx_class *last = all->n_classes > 0 ? &all->classes[all->n_classes - 1] : NULL;
    double noise = 1e-9 * fabs(c.value);

    if (!last || !((last->lower == c.lower || fabs(last->lower - c.lower) <= noise) &&
                   (last->upper == c.upper || fabs(last->upper - c.upper) <= noise))) {
        if (last && c.lower < last->upper - noise &&
            (isnan(all->width) || cmx_class_is_open(last) || cmx_class_is_open(&c)))
            return cmx_give_up(log, CMX_REFUSED,
                               "the size classes of lines %u and %u overlap. --together needs the "
                               "same classes in every sample.",
                               last->line, c.line);
        last = &all->classes[all->n_classes++];
        *last = c;
        last->count = 0;
    }
    if (c.count > 0) {
        last->line = last->count > 0 ? last->line : c.line;
        last->last_line = c.last_line;
    }
    last->count += from->per_count * c.count;
    for (size_t g = 0, groups = (size_t)own->n_groups; all->known && g < groups; g++)
        all->known[(all->n_classes - 1) * groups + g] +=
            from->per_known * own->known[from->at * groups + g];
    return true;
}

static bool pool_sizes(const cmx_dataset *dataset, cmx_log *log, cmx_sample *all,
                       cmx_clusters *samples)
{
    size_t n = 0;

    *all = (cmx_sample){
        .width = INFINITY, .gear = CMX_PERFECT_GEAR, .n_groups = dataset->records.labels.n};
    for (const cmx_entry *e = dataset->entries; e < dataset->entries + dataset->n; e++) {
        n += e->sizes.n_classes;
        if (e->sizes.n_classes > 0 && !isnan(all->width))
            all->width = isnan(e->sizes.width) ? NAN : cmx_min(all->width, e->sizes.width);
    }

    cmx_pool scratch = {0};
    source *sources = cmx_pool_alloc(&scratch, n, sizeof *sources);
    cmx_ranked *order = cmx_pool_alloc(&scratch, 2 * n, sizeof *order);

    all->classes = cmx_pool_alloc(&log->pool, n, sizeof *all->classes);
    if (all->n_groups > 0)
        all->known = cmx_pool_alloc(&log->pool, n, (size_t)all->n_groups * sizeof *all->known);

    bool done = cmx_check_memory(log, &scratch);

    if (done) {
        list_classes(dataset, sources, order, &log->pool, samples);
        cmx_sort_ranked(order, order + n, n);
    }
    for (size_t i = 0; done && i < n; i++)
        done = add_class(&sources[order[i].index], log, all);
    cmx_pool_free(&scratch);
    return done;
}

bool cmx_pool_samples(const cmx_dataset *dataset, cmx_log *log, cmx_entry *pooled,
                      cmx_clusters *samples)
{
    *pooled = (cmx_entry){"all samples", .series = "", .date = NAN};
    *samples = (cmx_clusters){0};
    if (dataset->n_traits > 1)
        pool_animals(dataset, &log->pool, &pooled->animals);
    else if (!pool_sizes(dataset, log, &pooled->sizes, samples))
        return false;

    bool are_animals = true;

    for (const cmx_entry *e = dataset->entries; e < dataset->entries + dataset->n; e++) {
        pooled->missing += e->missing;
        are_animals &= e->sample_size > 0 || (!e->in_percent && cmx_sample_is_whole(&e->sizes));
        pooled->sample_size += e->sample_size;
    }
    if (!are_animals)
        return cmx_give_up(log, CMX_REFUSED,
                           "the counts are not numbers of %s, so samples cannot be weighed against "
                           "each other. Add --sample-size with the number measured in each.",
                           log->noun);

    /* Its counts may no longer be whole, but they are animals. */
    if (pooled->sample_size > 0) {
        pooled->sample_size = cmx_sample_total(&pooled->sizes);
        for (size_t i = 0; i < pooled->animals.n; i++)
            pooled->sample_size += pooled->animals.rows[i].count;
    }
    return cmx_check_memory(log, NULL);
}
