#include "plot/curves.h"

#include "plot/kinds/bars.h"
#include "report/csv_out.h"

#include <math.h>

static void write_row(cmx_csv *csv, const cmx_analysis *a, const char *part, const char *cohort,
                      cmx_interval span, double height)
{
    cmx_csv_text(csv, a->task.entry->name);
    cmx_csv_text(csv, part);
    cmx_csv_text(csv, cohort);
    cmx_csv_number(csv, (span.lower + span.upper) / 2);
    cmx_csv_number(csv, span.upper > span.lower ? span.upper - span.lower : NAN);
    cmx_csv_number(csv, height);
    cmx_csv_end_row(csv);
}

static void write_sample(cmx_csv *csv, cmx_figure *f, const cmx_analysis *a, const cmx_bars *bars,
                         cmx_interval span)
{
    for (size_t i = 0; i < bars->sample.n_classes; i++)
        write_row(csv, a, "bar", "", cmx_class_span(&bars->sample, i), cmx_bar_height(bars, i));
    if (bars->area == 0)
        return;

    const double *sizes;
    size_t n = cmx_sizes_over_bars(f, a, bars, span, &sizes);

    for (int j = -1; j < a->choice.mixture.k; j++) {
        const char *name = j < 0 ? "" : cmx_name_of(&f->pool, a, j);
        double peak = j < 0 ? 0 : cmx_curve_height(bars, j, a->choice.mixture.cohorts[j].mean);

        for (size_t i = 0; i < n; i++) {
            double height = cmx_curve_height(bars, j, sizes[i]);

            if (j < 0 || bars->is_coarse || height > 1e-3 * peak)
                write_row(csv, a, j < 0 ? "sum" : "cohort", name,
                          (cmx_interval){sizes[i], sizes[i]}, height);
        }
    }
}

cmx_status cmx_write_curves(FILE *out, const cmx_study *study, const cmx_figure_options *options,
                            cmx_error *err)
{
    cmx_figure figure = {study, .options = options, .is_log_x = options->log_x};
    cmx_csv csv = {.out = out};
    cmx_all_bars all;
    cmx_status status = cmx_make_bars(&figure, options->log_x, &all, err);

    cmx_csv_mark_unicode(&csv);
    fputs("sample,part,cohort,size,width,height\n", out);
    for (size_t i = 0; status == CMX_OK && i < study->n; i++)
        write_sample(&csv, &figure, &study->analyses[i], &all.of[i], all.span);
    if (status == CMX_OK && figure.pool.failed)
        status = cmx_no_memory(err);
    cmx_pool_free(&figure.pool);
    return status;
}
