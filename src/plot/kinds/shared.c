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
    title[0] = (char)toupper((unsigned char)title[0]);

    const char *unit = strrchr(title, ' ');
    return unit && cmx_text_lookup(unit + 1, units, CMX_COUNT(units)) >= 0
               ? cmx_string(f, "%.*s (%s)", (int)(unit - title), title, unit + 1)
               : title;
}

int cmx_cohort_style(const cmx_analysis *a, int j)
{
    return a->followed.ids[j] ? a->followed.track[j] : j;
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

cmx_interval cmx_drawn_span(const cmx_study *study)
{
    cmx_interval all = {INFINITY, -INFINITY};

    for (size_t i = 0; i < study->n; i++) {
        cmx_sample sample = cmx_drawn_sample(&study->analyses[i]);
        cmx_interval span = sample.n_classes ? cmx_sample_span(&sample) : all;

        all = cmx_hull(all, span);
    }
    return all;
}

void cmx_panel_per_sample(cmx_figure *f,
                          void (*fill)(cmx_figure *, const cmx_analysis *, const void *),
                          const void *context)
{
    f->sheet.panels = f->study->n;
    f->sheet.captions = true;
    cmx_figure_begin(f);
    for (size_t i = 0; i < f->study->n; i++) {
        const cmx_analysis *a = &f->study->analyses[i];
        cmx_sample sample = cmx_drawn_sample(a);
        double n = cmx_is_fitted(a) ? a->choice.selection.n_fitted : cmx_sample_total(&sample);
        if (!cmx_panel_begin(f, i))
            continue;

        cmx_panel_caption(f, a->task.entry->name,
                          a->prepared.n_unknown ? ""
                                                : cmx_string(f, "n = %.0f", n * a->prepared.scale));
        fill(f, a, context);
        cmx_panel_end(f);
    }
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
