/* The results as one JSON document. The report, the tables and `classify` all read this, so that
 * they agree with each other and with the saved model. A whole survey's would not fit in memory, so
 * its samples are made as they are asked for. */
#ifndef CMX_REPORT_RESULTS_H
#define CMX_REPORT_RESULTS_H

#include <jansson.h>

#include "analysis/tracking.h"

/* Every later release must open what this one saves; a change of meaning needs a new number. */
enum { CMX_FORMAT = 1 };

typedef struct {
    json_t *head; /* the document; `samples` has null for each one that is not at hand */
    size_t n;     /* samples */
    bool is_multivariate;

    /* What the samples are made from. */
    const cmx_dataset *dataset;
    const cmx_study *study;       /* or NULL */
    const cmx_tracking *tracking; /* or NULL */
    bool for_saving;
    struct cmx_results_state {
        size_t latest;
        bool failed; /* memory ran out while making one */
    } * state;
} cmx_results;

/* How the file was read, and each sample's summary; with a `study`, its fits too. `tracking` may be
 * NULL. False without memory. Free the results either way. */
bool cmx_results_init(cmx_results *results, cmx_dataset *dataset, const cmx_read_options *options,
                      const cmx_study *study, const cmx_tracking *tracking);

/* A view of a document that is all there, such as a saved model. */
cmx_results cmx_results_in(json_t *document);

void cmx_results_free(cmx_results *results);

/* From now on samples have the posterior draws and the age-length keys, by which animals are
 * assigned. Those belong in a saved model, but would swamp printed results. */
void cmx_results_for_saving(cmx_results *results);

/* NULL past the last. The first stays valid, and any other until the next is asked for. */
json_t *cmx_sample_at(const cmx_results *results, size_t i);

/* Whether every sample so far could be made. */
bool cmx_results_are_whole(const cmx_results *results);

/* One of the document's other keys; or NULL. */
static inline json_t *cmx_result(const cmx_results *results, const char *key)
{
    return json_object_get(results->head, key);
}

#define CMX_EACH_SAMPLE(sample, results)                                                           \
    for (size_t sample##_index = 0; ((sample) = cmx_sample_at(results, sample##_index));           \
         sample##_index++)

#endif
