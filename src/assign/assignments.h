/* The input rows again, each with its cohort and probabilities. */
#ifndef CMX_ASSIGN_ASSIGNMENTS_H
#define CMX_ASSIGN_ASSIGNMENTS_H

#include "analysis/settings.h"
#include "assign/saved.h"
#include "read/dataset.h"

#include <stdio.h>

/* Walks the file a second time, so memory does not grow with its rows. For a saved model,
 * sizes that are plain numbers stand for classes as wide as the fit's. Animals unlike any cohort
 * are counted in the table's notes. */
cmx_status cmx_write_assignments(FILE *out, cmx_dataset *dataset, const cmx_saved *saved,
                                 const cmx_read_options *options, const cmx_settings *settings,
                                 cmx_error *err);

#endif
