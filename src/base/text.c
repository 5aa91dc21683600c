#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

/* Reads one character and returns its length; a bad byte gives code -1 and length 1. */
static size_t next_character(const char *text, utf8proc_int32_t *code)
{
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, code);

    return length > 0 ? (size_t)length : 1;
}

bool cmx_text_is_ascii(const char *text)
{
    while ((signed char)*text > 0)
        text++;
    return !*text;
}

bool cmx_text_is_utf8(const char *text)
{
    utf8proc_int32_t code = 0;

    while (*text && code >= 0)
        text += next_character(text, &code);
    return code >= 0;
}

const char *cmx_text_printable(cmx_pool *pool, const char *text)
{
    utf8proc_uint8_t *clean = cmx_pool_alloc(pool, 3 * strlen(text) + 1, 1), *end = clean;

    while (clean && *text) {
        utf8proc_int32_t code;

        text += next_character(text, &code);
        if (code < 0 || code == 0xfffe || code == 0xffff)
            code = 0xfffd;
        end +=
            utf8proc_encode_char(utf8proc_category(code) == UTF8PROC_CATEGORY_CC ? ' ' : code, end);
    }
    return clean ? (const char *)clean : "";
}

static const char *mapped(cmx_pool *pool, const char *text, int options)
{
    utf8proc_uint8_t *result = NULL;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)text, 0, &result,
                     (utf8proc_option_t)(UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | options));
    const char *kept = cmx_pool_format(pool, "%s", length < 0 ? text : (const char *)result);

    free(result);
    return kept;
}

const char *cmx_text_composed(cmx_pool *pool, const char *text)
{
    return mapped(pool, text, 0);
}

const char *cmx_text_folded(cmx_pool *pool, const char *text)
{
    return mapped(pool, text, UTF8PROC_CASEFOLD);
}

int cmx_text_width(const char *text)
{
    int width = 0;

    while (*text) {
        utf8proc_int32_t code;

        text += next_character(text, &code);
        width += code < 0 ? 1 : utf8proc_charwidth(code);
    }
    return width;
}

const char *cmx_text_pasteable(cmx_pool *pool, const char *text)
{
    if (*text && !text[strcspn(text, " \t\n!\"#$&'()*;<>?[\\]^`{|}~")])
        return text;

    char *quoted = cmx_pool_alloc(pool, 4 * strlen(text) + 3, 1), *end = quoted;
    if (!quoted)
        return "";
    *end++ = '\'';
    for (; *text; text++) {
        if (*text == '\'')
            end = cmx_text_put(end, "'\\'", 3);
        *end++ = *text;
    }
    *end = '\'';
    return quoted;
}

const char *cmx_text_join(cmx_pool *pool, const char *list, const char *separator, const char *item)
{
    return cmx_pool_format(pool, "%s%s%s", list, *list ? separator : "", item);
}

const char **cmx_text_split(cmx_pool *pool, const char *list, size_t *n)
{
    char *rest = cmx_pool_copy(pool, list, strlen(list) + 1, 1);
    const char **items = cmx_pool_alloc(pool, strlen(list) + 1, sizeof *items);

    *n = 0;
    if (!rest || !items)
        return NULL;
    while (rest) {
        char *item = rest;

        rest = strchr(item, ',');
        if (rest)
            *rest++ = '\0';

        for (size_t end = strlen(item); end > 0 && item[end - 1] == ' '; end--)
            item[end - 1] = '\0';
        items[(*n)++] = item + strspn(item, " ");
    }
    return items;
}

int cmx_text_lookup(const char *name, const char *const *names, int n)
{
    for (int i = 0; i < n; i++)
        if ((*name | 0x20) == (*names[i] | 0x20) && strcasecmp(name, names[i]) == 0)
            return i;
    return -1;
}

bool cmx_text_contains(const char *text, const char *part)
{
    while (*text && strncasecmp(text, part, strlen(part)) != 0)
        text++;
    return *text != '\0';
}

/* Steps over a run of digits, and returns how many follow its leading zeros. */
static size_t skip_number(const char **text)
{
    *text += strspn(*text, "0");

    size_t digits = strspn(*text, "0123456789");
    *text += digits;
    return digits;
}

int cmx_text_compare(const char *a, const char *b)
{
    int by_bytes = strcmp(a, b);

    while (*a || *b) {
        int order = (unsigned char)*a - (unsigned char)*b;

        if (cmx_is_digit(*a) && cmx_is_digit(*b)) {
            size_t of_a = skip_number(&a), of_b = skip_number(&b);
            order = of_a == of_b ? memcmp(a - of_a, b - of_b, of_a) : (int)of_a - (int)of_b;
        } else {
            a++;
            b++;
        }
        if (order != 0)
            return order;
    }
    return by_bytes;
}

const char *cmx_text_for_markup(cmx_pool *pool, const char *text)
{
    char *escaped = cmx_pool_alloc(pool, 5 * strlen(text) + 1, 1);

    for (char *end = escaped; escaped && *text; text++)
        end += strchr("&<>\"'", *text) ? snprintf(end, 6, "&#%d;", *text)
                                       : snprintf(end, 2, "%c", *text);
    return escaped ? escaped : "";
}
