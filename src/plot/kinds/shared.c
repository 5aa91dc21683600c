#include "base/text.h"
#include "base/vector.h"
#include "plot/kinds/kinds.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

const char *cmx_axis_title(cmx_figure *f, int trait)
{
    static const char *const units[] = {"mm", "cm", "m", "um", "mg", "g", "kg"};
    static const char *const class_words[] = {"midpoint", "mid", "class", "midlengths",
                                              "lengthclass"};
    const char *name = f->study->dataset->trait_names[trait];
    if (!*name || cmx_text_lookup(name, class_words, CMX_COUNT(class_words)) >= 0)
        return f->study->dataset->n_traits > 1 ? cmx_string(f, "Trait %d", trait + 1) : "Size";

    /* Only a name written for a computer is reworded. */
    char *title = cmx_pool_copy(&f->pool, name, strlen(name) + 1, 1);
    if (!title || name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.")])
        return name;
    for (char *p = title; (p = strpbrk(p, "_."));)
        *p = ' ';
    /* Such as TL and SVL. */
    size_t first = strcspn(title, " "),
           capitals = first == 2 || (first == 3 && strcspn(title, "aeiouy") >= 3) ? first : 1;
    for (size_t i = 0; i < capitals; i++)
        title[i] = (char)toupper((unsigned char)title[i]);

    const char *unit = strrchr(title, ' ');
    return unit && cmx_text_lookup(unit + 1, units, CMX_COUNT(units)) >= 0
               ? cmx_string(f, "%.*s (%s)", (int)(unit - title), title, unit + 1)
               : title;
}

const char *cmx_value_title(cmx_figure *f, cmx_value_name name)
{
    static const char *const titles[CMX_N_QUANTITIES] = {"Share", "Mean", "SD"};

    return cmx_string(f, "%s %d", titles[name.quantity], name.cohort + 1);
}

cmx_sample cmx_drawn_sample(const cmx_analysis *a)
{
    return cmx_sample_trim(a->prepared.sample.classes ? &a->prepared.sample
                                                      : &a->task.entry->sizes);
}

void cmx_date_axis(cmx_figure *f, cmx_interval dates)
{
    static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    double least = 12 * 8 * (dates.upper - dates.lower) / f->panel_width;
    long step = least <= 3   ? lrint(ceil(least))
                : least <= 6 ? 6
                             : 12 * lrint(cmx_round_step(cmx_max(least / 12, 1)));
    long first = step * lrint(ceil(12 * dates.lower / (double)step));
    bool has_new_year = ceil(dates.lower) <= dates.upper;
    const char *tics = "";

    for (long month = first; (double)month <= 12 * dates.upper; month += step) {
        const char *label = month % 12 == 0 || (month == first && !has_new_year)
                                ? cmx_string(f, "%ld", month / 12)
                                : months[month % 12];

        if (month % 12 != 0 && month == first && !has_new_year)
            label = cmx_string(f, "%s %s", months[month % 12], label);
        tics = cmx_with_tic(f, tics, f->at_bottom ? label : "", (double)month / 12);
    }
    cmx_x_axis_with(f, dates, tics);
}

void cmx_series_names(cmx_figure *f, const char *names[CMX_MOST_SERIES])
{
    memset(names, 0, CMX_MOST_SERIES * sizeof *names);
    for (const cmx_analysis *a = f->study->analyses; a < f->study->analyses + f->study->n; a++)
        for (int j = 0; cmx_is_fitted(a) && j < cmx_chosen(a)->k; j++)
            if (cmx_series_of(a, j) < CMX_MOST_SERIES && !names[cmx_series_of(a, j)])
                names[cmx_series_of(a, j)] = cmx_name_of(&f->pool, a, j);
}

const char *cmx_animal_style(cmx_figure *f, int i)
{
    return cmx_string(f, "%s lw 0.6 lc %s", cmx_point_of(f, i, !f->options->grey || i % 2),
                      cmx_colour_of(f, i));
}

void cmx_add_group_keys(cmx_figure *f)
{
    const char *names[CMX_MOST_SERIES];

    cmx_series_names(f, names);
    cmx_add_key(f, "Group", NULL, NULL);
    for (int i = 0; i < CMX_MOST_SERIES; i++)
        if (names[i])
            cmx_add_key(f, names[i], cmx_string(f, "%s lw 1.3", cmx_line_of(f, i)),
                        cmx_animal_style(f, i));
}

int cmx_series_of_animal(const cmx_analysis *a, size_t row)
{
    const cmx_groups *groups = &a->traits->groups;
    int label = a->traits->animals.rows[row].label;
    double membership[CMX_MAX_COHORTS];

    cmx_group_membership(groups, cmx_traits_of(&a->traits->animals, row), membership);
    for (int j = 0; label && j < groups->k; j++)
        membership[j] = groups->groups[j].label == label;
    return cmx_series_of(a, cmx_largest(membership, groups->k));
}
