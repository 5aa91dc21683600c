/* A sample in which each animal has several traits. */
#ifndef CMX_MODEL_ANIMALS_H
#define CMX_MODEL_ANIMALS_H

#include "base/pool.h"

#include <stdint.h>

enum { CMX_MAX_TRAITS = 10 };

typedef struct {
    double count;
    uint32_t line;
    int label;     /* 1 + its known group, or 0 */
    uint32_t part; /* its sample, among those that are pooled */
} cmx_animal;

typedef struct {
    int n_traits, n_groups;
    bool known_by_group;
    size_t n;
    cmx_animal *rows;
    double *values; /* n_traits for each row; NaN where one is missing */
    double step[CMX_MAX_TRAITS];
} cmx_animals;

static inline const double *cmx_traits_of(const cmx_animals *animals, size_t row)
{
    return animals->values + row * (size_t)animals->n_traits;
}

/* False when memory runs out. */
bool cmx_animals_add(cmx_animals *animals, const double *traits, cmx_animal row, cmx_pool *pool);

bool cmx_animal_is_complete(const cmx_animals *animals, size_t row);

#endif
