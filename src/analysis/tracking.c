#include "analysis/tracking.h"

#include "analysis/prepare.h"
#include "base/vector.h"

#include <math.h>
#include <string.h>

const char *const cmx_growth_names[CMX_N_GROWTHS] = {"none", "vb", "seasonal"};
const char *const cmx_growth_value_names[CMX_N_GROWTH_VALUES] = {
    "linf",  "k", "phi_prime", "t0",  "recruitment", "amplitude",
    "phase", "z", "l50",       "l95", "f",           "exploitation"};

enum { LONGEST_ABSENCE = 100 }; /* samples that are searched for a cohort's last sighting */

/* A few early recruits are far from the rest of their own sample, but not from the series. */
static void prepare_series(cmx_series *series)
{
    cmx_analysis *end = series->analyses + series->n;
    cmx_interval usual = {INFINITY, -INFINITY};

    for (cmx_analysis *a = series->analyses; a < end; a++)
        if (cmx_prepare(&a->task, CMX_NO_USUAL_SIZES, &a->log, &a->prepared) &&
            a->prepared.scale * cmx_sample_total(&a->prepared.sample) >= 20) {
            cmx_interval span = cmx_sample_span(&a->prepared.sample);

            usual = cmx_hull(usual, span);
        }

    cmx_interval widened = {usual.lower - 0.5 * fabs(usual.lower),
                            usual.upper + 0.2 * fabs(usual.upper)};
    for (cmx_analysis *a = series->analyses; a < end && usual.lower < usual.upper; a++) {
        if (!cmx_is_fitted(a))
            continue;
        a->log.warnings.n = a->log.codes.n = a->log.notes.n = a->log.note_codes.n = 0;
        cmx_prepare(&a->task, widened, &a->log, &a->prepared);
    }
}

static void follow(void *context, size_t index)
{
    cmx_series *series = &((cmx_tracking *)context)->series[index];
    cmx_workspace *workspaces = cmx_pool_alloc(&series->pool, series->n, sizeof *workspaces);
    if (!workspaces)
        return;

    prepare_series(series);
    if (series->growth == CMX_NO_CURVE)
        cmx_follow_without_curve(series, workspaces);
    else
        cmx_follow_on_curve(series, workspaces);
    for (size_t i = 0; i < series->n; i++) {
        cmx_check_memory(&series->analyses[i].log, &workspaces[i].pool);
        cmx_pool_free(&workspaces[i].pool);
    }
}

bool cmx_track(cmx_study *study, cmx_tracking *tracking)
{
    *tracking = (cmx_tracking){0};
    for (cmx_analysis *a = study->analyses; a < study->analyses + study->n; a++) {
        if (a == study->analyses || strcmp(a->task.entry->series, a[-1].task.entry->series) != 0) {
            cmx_series *series =
                cmx_pool_extend(&study->pool, tracking->series, tracking->n, sizeof *series);
            if (!series)
                return false;
            tracking->series = series;
            series[tracking->n++] = (cmx_series){.name = a->task.entry->series,
                                                 .analyses = a,
                                                 .growth = study->settings->stock.growth};
        }
        tracking->series[tracking->n - 1].n++;
    }

    /* A lone series has the threads, and the progress line, to itself. */
    if (tracking->n == 1) {
        tracking->series->progress = study->settings->progress;
        follow(tracking, 0);
    } else {
        cmx_parallel_shown(tracking->n, follow, tracking, study->settings->progress, "Following");
    }
    for (size_t i = 0; i < tracking->n; i++)
        if (tracking->series[i].pool.failed)
            return false;
    return true;
}

void cmx_tracking_free(cmx_tracking *tracking)
{
    for (size_t i = 0; i < tracking->n; i++)
        cmx_pool_free(&tracking->series[i].pool);
}

const cmx_analysis *cmx_last_seen(const cmx_series *series, const cmx_analysis *analysis, int j,
                                  int *place)
{
    for (const cmx_analysis *a = analysis;
         a > series->analyses && analysis - a < LONGEST_ABSENCE;) {
        a--;
        for (*place = 0; cmx_is_fitted(a) && *place < a->choice.mixture.k; ++*place)
            if (a->followed.track[*place] == analysis->followed.track[j])
                return a;
    }
    return NULL;
}
