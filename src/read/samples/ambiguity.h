/* Tables that could be read as asked, but probably not as meant. */
#ifndef CMX_READ_SAMPLES_AMBIGUITY_H
#define CMX_READ_SAMPLES_AMBIGUITY_H

#include "read/samples/roles.h"

/* Whether neither the options nor a header say if each row is one animal. */
bool cmx_counts_are_unsettled(const cmx_read_options *options, const cmx_roles *roles);

/* Stops at a likely column of counts that has no role. Finds the columns of merged cells.
 * Notes a table of classes that pools several samples. */
cmx_status cmx_check_ambiguity(cmx_table *table, const cmx_read_options *options, cmx_roles *roles,
                               cmx_error *err);

#endif
