/* What an analysis is given: one sample of a file, and what the user asks. */
#ifndef CMX_ANALYSIS_TASK_H
#define CMX_ANALYSIS_TASK_H

#include "analysis/settings.h"
#include "read/dataset.h"

typedef struct {
    const cmx_dataset *dataset;
    const cmx_entry *entry;
    const cmx_settings *settings;
} cmx_task;

#endif
