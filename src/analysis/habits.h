/* Applies the rules on heaps and spikes, so that habits of measuring do not become cohorts. */
#ifndef CMX_ANALYSIS_HABITS_H
#define CMX_ANALYSIS_HABITS_H

#include "analysis/prepare.h"

/* Widens heaped classes, opens piled ends and leaves lone heaps out, each with a warning. */
bool cmx_allow_for_heaps(const cmx_task *task, cmx_log *log, cmx_prepared *prepared);

#endif
