/* Linked into a copy of the program, this refuses the allocation whose number is in REFUSE_AT. With
 * 0 it refuses none, and prints how many there were. REFUSE_JSON counts Jansson's as well. */
#include <jansson.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size), *__wrap_realloc(void *old, size_t size);

static atomic_long asked;
static long refuse_at;

static bool is_granted(void)
{
    return ++asked != refuse_at;
}

void *__wrap_malloc(size_t size)
{
    return is_granted() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return is_granted() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *old, size_t size)
{
    return is_granted() ? __real_realloc(old, size) : NULL;
}

__attribute__((constructor)) static void start(void)
{
    const char *number = getenv("REFUSE_AT");

    refuse_at = number ? strtol(number, NULL, 10) : 0;
    if (getenv("REFUSE_JSON"))
        json_set_alloc_funcs(__wrap_malloc, free);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

__attribute__((destructor)) static void finish(void)
{
    if (refuse_at == 0)
        fprintf(stderr, "%ld\n", (long)asked);
}
