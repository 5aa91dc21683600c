/* A size as a cell gives it: a number, or a class label such as 10-14, (10,15], <5 or 80+. */
#ifndef CMX_READ_VALUES_SIZE_H
#define CMX_READ_VALUES_SIZE_H

#include "read/values/number.h"

typedef enum {
    CMX_NO_SIZE, /* missing */
    CMX_NUMBER,  /* lower equals upper */
    CMX_SPAN,    /* 10-14: the next class shows whether the ends are limits or sizes */
    CMX_LIMITS,  /* (10,15] */
    CMX_OPEN,    /* one end is infinite */
} cmx_size_form;

typedef struct {
    double lower, upper;
    cmx_size_form form;
} cmx_size;

/* Reads a class label; plain numbers are not labels. */
bool cmx_parse_label(const char *text, char decimal, cmx_size *size);

/* Reads one limit of a class: a number, or -Inf or Inf. */
bool cmx_parse_limit(const char *text, char decimal, double *limit);

/* A header that stands for a class: a number or label, perhaps after R's X or an L. */
bool cmx_parse_class_header(const char *text, char decimal, cmx_size *size);

/* Stands for a workbook's formula that has no value. It counts as a number until it is used. */
#define CMX_NO_SAVED_VALUE "\x1e"

/* Whether a cell is a number or a class label. */
bool cmx_is_numeric(const char *text);

#endif
