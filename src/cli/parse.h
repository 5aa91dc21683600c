/* The small grammars of option values. Each returns whether the whole text was understood. */
#ifndef CMX_CLI_PARSE_H
#define CMX_CLI_PARSE_H

#include "model/model.h"

/* A finite number from `least` to `most`. */
bool cmx_parse_real(const char *text, double least, double most, double *value);
bool cmx_parse_whole(const char *text, long long least, long long most, long long *value);

/* Numbers parted by `separator`; returns how many, or 0 if they are bad or more than `room`. */
int cmx_parse_reals(const char *text, char separator, double *values, int room);

/* LO:HI, where an empty end is infinite. */
bool cmx_parse_range(const char *text, cmx_interval *range);

/* mean2, sd1, weight1 and so on, up to `end`. Returns what follows that, or NULL. */
const char *cmx_parse_value_name(const char *text, char end, cmx_value_name *name);

#endif
