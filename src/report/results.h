/* The results as one JSON document. The report, the tables and `classify` all read this, so that
 * they agree with each other and with the saved model. Each returns NULL without memory. */
#ifndef CMX_REPORT_RESULTS_H
#define CMX_REPORT_RESULTS_H

#include "analysis/tracking.h"

#include <jansson.h>

/* Every later release must open what this one saves; a change of meaning needs a new number. */
enum { CMX_FORMAT = 1 };

/* How the file was read, and each sample's summary. */
json_t *cmx_reading_results(cmx_dataset *dataset, const cmx_read_options *options);

/* That, with the fits. `tracking` may be NULL. */
json_t *cmx_study_results(const cmx_study *study, const cmx_read_options *options,
                          const cmx_tracking *tracking);

/* Adds the posterior draws and the age-length keys, by which animals are assigned. They belong in a
 * saved model, but would swamp printed results. False without memory. */
bool cmx_add_saved_parts(json_t *results, const cmx_study *study);

#endif
