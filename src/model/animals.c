#include "model/animals.h"

#include <math.h>
#include <string.h>

bool cmx_animals_add(cmx_animals *animals, const double *traits, cmx_animal row, cmx_pool *pool)
{
    size_t size = (size_t)animals->n_traits * sizeof *traits;
    cmx_animal *rows = cmx_pool_extend(pool, animals->rows, animals->n, sizeof *rows);
    if (!rows)
        return false;
    animals->rows = rows;

    double *values = cmx_pool_extend(pool, animals->values, animals->n, size);
    if (!values)
        return false;
    animals->values = values;
    memcpy(values + animals->n * (size_t)animals->n_traits, traits, size);
    rows[animals->n++] = row;
    return true;
}

bool cmx_animal_is_complete(const cmx_animals *animals, size_t row)
{
    for (int t = 0; t < animals->n_traits; t++)
        if (isnan(cmx_traits_of(animals, row)[t]))
            return false;
    return true;
}
