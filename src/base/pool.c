#include "base/pool.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct cmx_block {
    struct cmx_block *older, *newer;
    alignas(max_align_t) unsigned char items[];
};

/* Faulting in a large array page by page takes longer than filling it. This is only advice. */
static void prefer_huge_pages(unsigned char *items, size_t bytes)
{
    enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };
    size_t before = (uintptr_t)items % PAGE;

    if (bytes >= HUGE_PAGE)
        madvise(items - before, before + bytes, MADV_HUGEPAGE);
}

void *cmx_pool_alloc(cmx_pool *pool, size_t count, size_t size)
{
    struct cmx_block *block = NULL;

    if (count <= (SIZE_MAX - sizeof *block) / size)
        block = calloc(1, sizeof *block + count * size);
    if (!block) {
        pool->failed = true;
        return NULL;
    }
    prefer_huge_pages(block->items, count * size);
    block->older = pool->newest;
    if (pool->newest)
        pool->newest->newer = block;
    pool->newest = block;
    return block->items;
}

void *cmx_pool_extend(cmx_pool *pool, void *items, size_t count, size_t size)
{
    /* The capacity is the next power of two, so it need not be stored. */
    if (items && (count & (count - 1)) != 0)
        return items;

    void *larger = cmx_pool_alloc(pool, count ? 2 * count : 1, size);
    if (larger && items) {
        memcpy(larger, items, count * size);
        cmx_pool_release(pool, items);
    }
    return larger;
}

void *cmx_pool_copy(cmx_pool *pool, const void *items, size_t count, size_t size)
{
    void *copy = cmx_pool_alloc(pool, count, size);

    if (copy && count)
        memcpy(copy, items, count * size);
    return copy;
}

const char *cmx_pool_vformat(cmx_pool *pool, const char *format, va_list arguments)
{
    char *text;
    int length = vasprintf(&text, format, arguments);

    if (length < 0) {
        pool->failed = true;
        return "";
    }
    const char *kept = cmx_pool_copy(pool, text, (size_t)length + 1, 1);
    free(text);
    return kept ? kept : "";
}

const char *cmx_pool_format(cmx_pool *pool, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const char *text = cmx_pool_vformat(pool, format, arguments);
    va_end(arguments);
    return text;
}

void cmx_pool_release(cmx_pool *pool, void *items)
{
    if (!items)
        return;

    struct cmx_block *block = (void *)((char *)items - offsetof(struct cmx_block, items));
    if (block->older)
        block->older->newer = block->newer;
    if (block->newer)
        block->newer->older = block->older;
    else
        pool->newest = block->older;
    free(block);
}

void cmx_pool_free(cmx_pool *pool)
{
    while (pool->newest) {
        struct cmx_block *block = pool->newest;

        pool->newest = block->older;
        free(block);
    }
    pool->failed = false;
}
