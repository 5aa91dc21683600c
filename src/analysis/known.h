/* The known animals of a sample: which groups they are of, whether those are ages, and how the
 * animals were chosen. */
#ifndef CMX_ANALYSIS_KNOWN_H
#define CMX_ANALYSIS_KNOWN_H

#include "analysis/log.h"
#include "analysis/prepared.h"
#include "analysis/task.h"

/* Keeps the groups that this sample has, and says what they are. */
bool cmx_prepare_known(const cmx_task *task, cmx_log *log, cmx_prepared *prepared);

/* Whether some sizes have so few known animals that a further cohort could lie there. */
bool cmx_leaves_room(const cmx_prepared *prepared);

/* Whether known animals count as chosen by group from the start: as the user says, or else because
 * they have only one label. Warns of the last. */
bool cmx_starts_by_group(const cmx_settings *settings, const cmx_prepared *prepared, int n_groups,
                         double others, cmx_log *log);

#endif
