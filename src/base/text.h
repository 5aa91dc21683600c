/* Users' text. Results live in the pool; without memory they are "" and the pool is marked. */
#ifndef CMX_BASE_TEXT_H
#define CMX_BASE_TEXT_H

#include "base/pool.h"

#include <string.h>

bool cmx_text_is_ascii(const char *text);
bool cmx_text_is_utf8(const char *text);

/* Valid UTF-8 on one line: bad bytes become U+FFFD, and control characters spaces. */
const char *cmx_text_printable(cmx_pool *pool, const char *text);

/* Composed (NFC), so that equal-looking labels are equal. Text that is not UTF-8 is kept. */
const char *cmx_text_composed(cmx_pool *pool, const char *text);

/* Composed and without letter case, for comparing. */
const char *cmx_text_folded(cmx_pool *pool, const char *text);

/* Columns on a terminal. */
int cmx_text_width(const char *text);

/* Quoted, where needed, to be pasted into a shell. */
const char *cmx_text_pasteable(cmx_pool *pool, const char *text);

/* `list`, then `separator` unless the list is empty, then `item`. */
const char *cmx_text_join(cmx_pool *pool, const char *list, const char *separator,
                          const char *item);

/* Splits at commas and trims spaces; NULL without memory. */
const char **cmx_text_split(cmx_pool *pool, const char *list, size_t *n);

/* The index of `name` among n names, letter case aside; or -1. */
int cmx_text_lookup(const char *name, const char *const *names, int n);

/* Whether `part`, which is not empty, is in the text, letter case aside. */
bool cmx_text_contains(const char *text, const char *part);

/* As strcmp, but numbers within the texts are in order of size: site2 before site10. */
int cmx_text_compare(const char *a, const char *b);

/* Copies `length` bytes and ends them with a NUL, to which it returns a pointer. */
static inline char *cmx_text_put(char *to, const char *from, size_t length)
{
    memcpy(to, from, length);
    to[length] = '\0';
    return to + length;
}

/* Most texts differ in their first byte, which saves the call. */
static inline bool cmx_text_is(const char *a, const char *b)
{
    return *a == *b && strcmp(a, b) == 0;
}

static inline bool cmx_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static inline bool cmx_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline const char *cmx_plural(double n)
{
    return n == 1 ? "" : "s";
}

/* The text as XML or HTML holds it, in an element or an attribute. */
const char *cmx_text_for_markup(cmx_pool *pool, const char *text);

#endif
