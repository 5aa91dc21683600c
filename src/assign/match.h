/* Whether new animals suit a saved model. */
#ifndef CMX_ASSIGN_MATCH_H
#define CMX_ASSIGN_MATCH_H

#include "assign/saved.h"
#include "read/dataset.h"

/* Checks that the model suits the dataset, and notes the samples that it has no fit for. */
cmx_status cmx_check_assignable(cmx_dataset *dataset, const cmx_saved *saved, cmx_error *err);

#endif
