#include "plot/italics.h"

#include "base/text.h"

#include <string.h>

static const char ellipsis[] = "\u2026", opening[] = "{/:Italic ";

/* How many bytes of the text match all of the word, or its start up to an ellipsis; or 0. */
static size_t match_length(const char *text, const char *word)
{
    size_t n = 0;

    while (word[n] && (text[n] == word[n] || (text[n] == '\n' && word[n] == ' ')))
        n++;
    return !word[n] || (n > 1 && strncmp(text + n, ellipsis, strlen(ellipsis)) == 0) ? n : 0;
}

static bool mark(const char *text, const char *word, bool *is_italic)
{
    bool found = false;

    for (size_t at = 0; text[at]; at++) {
        bool resumes = at >= strlen(ellipsis) &&
                       strncmp(text + at - strlen(ellipsis), ellipsis, strlen(ellipsis)) == 0;
        size_t n = match_length(text + at, word);

        for (const char *rest = word; resumes && n == 0 && rest[0] && rest[1]; rest++)
            n = match_length(text + at, rest);
        found |= n > 0;
        while (n-- > 0)
            is_italic[at + n] = text[at + n] != '\n';
    }
    return found;
}

const char *cmx_with_italics(cmx_pool *pool, const char *text, const char *const *words, int n)
{
    size_t length = strlen(text);
    bool *is_italic = n > 0 ? cmx_pool_alloc(pool, length + 1, sizeof *is_italic) : NULL,
         found = false;

    for (int i = 0; is_italic && i < n; i++)
        found |= mark(text, words[i], is_italic);

    char *marked = found ? cmx_pool_alloc(pool, length + 1, sizeof opening + 2) : NULL,
         *end = marked;

    for (size_t at = 0; marked && at < length; at++) {
        if (is_italic[at] && (at == 0 || !is_italic[at - 1]))
            end = cmx_text_put(end, opening, strlen(opening));
        if (strchr("\\^_@&~{}", text[at]))
            *end++ = '\\';
        *end++ = text[at];
        if (is_italic[at] && !is_italic[at + 1])
            *end++ = '}';
    }
    return marked;
}
