/* Rule: a class that towers over smooth neighbours holds animals of other sizes. At an end it is a
 * plus or minus group that was not marked. Elsewhere it is a heap of guesses. */
#ifndef CMX_RULES_SPIKES_H
#define CMX_RULES_SPIKES_H

#include "rules/steps.h"

/* The animals at step i beyond those that its neighbours suggest; 0 unless it is a spike. */
double cmx_spike_at(const cmx_steps *steps, int i);

#endif
