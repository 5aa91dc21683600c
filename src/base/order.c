#include "base/order.h"

#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 3, BUCKETS = 1 << DIGIT_BITS, SHORT_RUN = 24 };

static void insertion_sort(cmx_ranked *items, size_t n)
{
    for (size_t i = 1; i < n; i++) {
        cmx_ranked item = items[i];
        size_t at = i;

        for (; at > 0 && items[at - 1].value > item.value; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

/* An integer that rises with the number. */
static uint64_t key_of(double value)
{
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

/* Sorts on the leading 33 of the bits that differ, then finishes each run that shares them. */
void cmx_sort_ranked(cmx_ranked *items, cmx_ranked *spare, size_t n) /* NOLINT(misc-no-recursion) */
{
    if (n <= 4 * (size_t)SHORT_RUN) {
        insertion_sort(items, n);
        return;
    }

    uint64_t differing = 0, first = key_of(items[0].value);
    for (size_t i = 1; i < n; i++)
        differing |= key_of(items[i].value) ^ first;
    if (!differing)
        return;
    int spare_bits = 64 - __builtin_clzll(differing) - DIGITS * DIGIT_BITS;
    int ignored = spare_bits > 0 ? spare_bits : 0;

    uint32_t starts[DIGITS][BUCKETS] = {{0}};
    for (size_t i = 0; i < n; i++) {
        uint64_t key = key_of(items[i].value) >> ignored;

        for (int digit = 0; digit < DIGITS; digit++)
            starts[digit][(key >> (digit * DIGIT_BITS)) % BUCKETS]++;
    }
    cmx_ranked *from = items, *to = spare;
    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t *start = starts[digit], before = 0;

        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            uint32_t size = start[bucket];

            start[bucket] = before;
            before += size;
        }
        for (size_t i = 0; i < n; i++)
            to[start[(key_of(from[i].value) >> (ignored + digit * DIGIT_BITS)) % BUCKETS]++] =
                from[i];
        cmx_ranked *emptied = from;
        from = to;
        to = emptied;
    }
    memcpy(items, from, n * sizeof *items);

    for (size_t begin = 0, end = 1; ignored && begin < n; begin = end++) {
        uint64_t lead = key_of(items[begin].value) >> ignored;

        while (end < n && key_of(items[end].value) >> ignored == lead)
            end++;
        if (end - begin > 1)
            cmx_sort_ranked(items + begin, spare, end - begin);
    }
}

void cmx_rank_values(const double *values, size_t n, cmx_ranked *sorted)
{
    for (size_t i = 0; i < n; i++)
        sorted[i] = (cmx_ranked){values[i], (uint32_t)i};
    cmx_sort_ranked(sorted, sorted + n, n);
}

double cmx_quantile(const cmx_ranked *sorted, size_t n, double probability)
{
    double position = probability * (double)(n - 1);
    size_t below = (size_t)position;

    if (below + 1 >= n)
        return sorted[n - 1].value;
    return sorted[below].value +
           (position - (double)below) * (sorted[below + 1].value - sorted[below].value);
}
