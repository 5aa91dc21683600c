#include "model/grid.h"

#include <math.h>

/* For a result, the reaches keep the relative error near 1e-5 four SDs from the mean, and far
 * smaller where the animals are. For a search they keep it under 1% near the mean. */
const cmx_rule cmx_rules[CMX_N_RULES] = {
    {1, 0, {0.5}, {1}, {0.002, 0.5}},
    {2, 1, {0.21132486540518713, 0.78867513459481287}, {0.5, 0.5}, {0.14, 1.5}},
    {3,
     3,
     {0.1127016653792583, 0.5, 0.8872983346207417},
     {5.0 / 18, 8.0 / 18, 5.0 / 18},
     {0.5, 2.6}},
    {4,
     6,
     {0.069431844202973714, 0.33000947820757187, 0.66999052179242813, 0.93056815579702623},
     {0.17392742256872693, 0.32607257743127307, 0.32607257743127307, 0.17392742256872693},
     {1.1, 3.8}},
    {6,
     10,
     {0.033765242898423975, 0.16939530676686776, 0.38069040695840151, 0.61930959304159849,
      0.83060469323313224, 0.96623475710157603},
     {0.085662246189585178, 0.18038078652406930, 0.23395696728634552, 0.23395696728634552,
      0.18038078652406930, 0.085662246189585178},
     {2.6, 6.5}},
};

static void add_class(cmx_tile *tile, const cmx_class *c, double count)
{
    int at = tile->size++;
    double width = c->upper - c->lower;

    tile->lower[at] = c->lower;
    tile->upper[at] = c->upper;
    tile->count[at] = count;
    if (isinf(width)) {
        tile->open |= UINT64_C(1) << at;
        return;
    }
    if (c->lower <= width)
        tile->at_zero |= UINT64_C(1) << at;
    tile->narrowest = cmx_min(tile->narrowest, width);
    tile->widest = cmx_max(tile->widest, width);
    tile->widest_of_lanes[at / CMX_LANES] = cmx_max(tile->widest_of_lanes[at / CMX_LANES], width);
}

static bool place_nodes(cmx_tile *tile, double sample_span, cmx_pool *pool)
{
    tile->padded = (tile->size + CMX_LANES - 1) / CMX_LANES * CMX_LANES;
    for (int c = tile->size; c < tile->padded; c++) {
        tile->lower[c] = tile->lower[tile->size - 1];
        tile->upper[c] = tile->upper[tile->size - 1];
    }
    /* Very narrow classes are very many, and would never use the larger rules. */
    tile->n_rules = CMX_N_RULES;
    if (tile->widest == 0)
        tile->n_rules = 1;
    else if (tile->widest < 1e-4 * sample_span)
        tile->n_rules = 2;

    const cmx_rule *last = &cmx_rules[tile->n_rules - 1];
    size_t n = (size_t)(last->first_row + last->n) * (size_t)tile->padded;
    double *x = cmx_pool_alloc(pool, 2 * n, sizeof *x);
    if (!x)
        return false;

    double *log_x = x + n;
    size_t at = 0;
    for (const cmx_rule *rule = cmx_rules; rule <= last; rule++)
        for (int node = 0; node < rule->n; node++)
            for (int c = 0; c < tile->padded; c++, at++) {
                double width = tile->upper[c] - tile->lower[c];

                /* A stand-in keeps the arithmetic finite where the kernel overrides the result. */
                x[at] = isinf(width) ? 1 : tile->lower[c] + width * rule->at[node];
                log_x[at] = x[at] > 0 ? x[at] : 1;
            }
    cmx_log_each(log_x, n);
    tile->x = x;
    tile->log_x = log_x;
    return true;
}

bool cmx_grid_init(cmx_grid *grid, const cmx_sample *sample, double scale, cmx_pool *pool)
{
    int labels = sample->known ? sample->n_groups + 1 : 1;
    size_t room = (size_t)labels * (sample->n_classes / CMX_TILE + 1);

    *grid = (cmx_grid){.gear = sample->gear,
                       .total = scale * cmx_sample_total(sample),
                       .known_by_group = sample->known_by_group};
    for (const cmx_class *c = sample->classes;
         cmx_has_net(&grid->gear) && c < sample->classes + sample->n_classes; c++)
        grid->log_kept += scale * c->count / grid->total *
                          log(cmx_net_keeps_class(grid->gear.net, c->lower, c->upper));
    grid->tiles = cmx_pool_alloc(pool, room, sizeof *grid->tiles);
    if (!grid->tiles)
        return false;

    for (int label = 0; label < labels; label++) {
        cmx_tile *tile = NULL;

        for (size_t i = 0; i < sample->n_classes; i++) {
            double count = cmx_count_with_label(sample, i, label);
            if (count == 0)
                continue;
            if (!tile || tile->size == CMX_TILE) {
                tile = &grid->tiles[grid->n_tiles++];
                tile->label = label;
                tile->narrowest = INFINITY;
            }
            add_class(tile, &sample->classes[i], scale * count);
        }
    }

    cmx_interval span = cmx_sample_span(sample);
    for (size_t t = 0; t < grid->n_tiles; t++)
        if (!place_nodes(&grid->tiles[t], span.upper - span.lower, pool))
            return false;
    return true;
}

bool cmx_grid_copy(cmx_grid *copy, const cmx_grid *grid, cmx_pool *pool)
{
    *copy = *grid;
    copy->tiles = cmx_pool_copy(pool, grid->tiles, grid->n_tiles, sizeof *grid->tiles);
    return copy->tiles != NULL;
}

double cmx_tile_total(const cmx_tile *tile)
{
    double total = 0;

    for (int i = 0; i < tile->size; i++)
        total += tile->count[i];
    return total;
}

void cmx_grid_scale(cmx_grid *grid, double factor)
{
    grid->total *= factor;
    for (cmx_tile *tile = grid->tiles; tile < grid->tiles + grid->n_tiles; tile++)
        for (int i = 0; i < tile->size; i++)
            tile->count[i] *= factor;
}

void cmx_grid_set_background(cmx_grid *grid, double share, cmx_interval span)
{
    double per_log = share / log(span.upper / span.lower);

    grid->background = share;
    for (cmx_tile *tile = grid->tiles; tile < grid->tiles + grid->n_tiles; tile++)
        for (int i = 0; i < tile->padded; i++) {
            double middle =
                cmx_clamp((tile->lower[i] + tile->upper[i]) / 2, span.lower, span.upper);

            /* Without its weight, a cohort's density could not be set against a background. */
            if (tile->label && grid->known_by_group)
                continue;
            /* An open class has a probability and not a density. It stands for a tenth more size.
             */
            tile->background[i] =
                isinf(tile->upper[i] - tile->lower[i]) ? per_log / 10 : per_log / middle;
        }
}
