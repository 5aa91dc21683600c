/* A panel for each sample: in a stack, in the user's columns, or by two columns of --by. */
#include "base/text.h"
#include "plot/kinds/kinds.h"

#include <math.h>
#include <string.h>

enum { MOST_COLUMNS = 6 };

static bool comes_before(const cmx_entry *a, const cmx_entry *b)
{
    return a->date != b->date && isfinite(a->date + b->date)
               ? a->date < b->date
               : cmx_text_compare(a->by[1], b->by[1]) < 0;
}

static int column_of(const cmx_entry *const *heads, int n, const cmx_entry *entry)
{
    int column = 0;

    while (column < n && strcmp(heads[column]->by[1], entry->by[1]) != 0)
        column++;
    return column;
}

/* Writes a sample for each value of the second --by column, in order. Returns how many; 0 if the
 * samples make no grid, as a year and a month do not. */
static int find_columns(const cmx_study *study, const cmx_entry **heads)
{
    int n = 0;

    for (size_t i = 0; study->dataset->records.roles.by.n == 2 && i < study->n; i++) {
        const cmx_entry *entry = study->analyses[i].task.entry;
        if (!entry->by || (isfinite(entry->date) && !*entry->series))
            return 0;
        if (column_of(heads, n, entry) < n)
            continue;
        if (n == MOST_COLUMNS)
            return 0;

        int at = n++;
        for (; at > 0 && comes_before(entry, heads[at - 1]); at--)
            heads[at] = heads[at - 1];
        heads[at] = entry;
    }
    return n;
}

/* Sets the sheet's panels and columns, and returns each panel's sample, or NULL in a gap. */
static const cmx_analysis **arrange(cmx_figure *f)
{
    const cmx_entry *heads[MOST_COLUMNS];
    int columns = f->options->columns ? 0 : find_columns(f->study, heads);
    const cmx_analysis **slots =
        cmx_pool_alloc(&f->pool, f->study->n * MOST_COLUMNS, sizeof(const cmx_analysis *));
    const char **rows = cmx_pool_alloc(&f->pool, f->study->n, sizeof *rows);
    size_t n_rows = 0;

    for (size_t i = 0; slots && rows && i < f->study->n; i++) {
        const cmx_entry *entry = f->study->analyses[i].task.entry;
        size_t row = n_rows;

        /* A row's samples are nearly always listed together. */
        while (columns > 1 && row > 0 && strcmp(rows[row - 1], entry->by[0]) != 0)
            row--;
        if (columns > 1 && row == 0) {
            rows[n_rows] = entry->by[0];
            row = ++n_rows;
        }
        slots[columns > 1 ? (row - 1) * (size_t)columns + (size_t)column_of(heads, columns, entry)
                          : i] = &f->study->analyses[i];
    }
    f->sheet.columns =
        columns > 1 ? columns : (int)fmin((double)f->options->columns, (double)f->study->n);
    f->sheet.panels = n_rows > 0 ? n_rows * (size_t)columns : f->study->n;
    return slots;
}

void cmx_panel_per_sample(cmx_figure *f,
                          void (*fill)(cmx_figure *, const cmx_analysis *, const void *),
                          const void *context)
{
    const cmx_analysis **slots = arrange(f);

    f->sheet.captions = true;
    cmx_figure_begin(f);
    for (size_t i = 0; !f->pool.failed && i < f->sheet.panels; i++) {
        const cmx_analysis *a = slots[i];
        size_t below = i + (size_t)f->columns;
        if (!a)
            continue;

        cmx_sample sample = cmx_drawn_sample(a);
        double n = cmx_is_fitted(a) ? a->choice.selection.n_fitted : cmx_sample_total(&sample);

        cmx_panel_begin(f, i);
        f->at_left |= f->sheet.columns > 0 && i > 0 && !slots[i - 1];
        f->at_bottom |= f->sheet.columns > 0 && below < f->sheet.panels && !slots[below];
        cmx_panel_caption(f, a->task.entry->name,
                          a->prepared.n_unknown ? ""
                                                : cmx_string(f, "n = %.0f", n * a->prepared.scale));
        fill(f, a, context);
        cmx_panel_end(f);
    }
}
