#include "plot/fonts.h"

#include "base/pool.h"
#include "base/text.h"
#include "system/system.h"

#include <string.h>
#include <utf8proc.h>

enum { MOST_CHECKED = 400 };

/* Every text font has the Latin letters and the usual punctuation. */
static bool is_common(utf8proc_int32_t code)
{
    return code < 0x180 || (code >= 0x2000 && code < 0x2070);
}

cmx_status cmx_check_fonts(const char *characters, cmx_error *err)
{
    cmx_pool pool = {0};
    cmx_status status = CMX_OK;
    const char *places[MOST_CHECKED], *all = "";
    utf8proc_int32_t codes[MOST_CHECKED], code;
    int n = 0;

    for (utf8proc_ssize_t length;
         *characters && n < MOST_CHECKED &&
         (length = utf8proc_iterate((const utf8proc_uint8_t *)characters, -1, &code)) > 0;
         characters += length) {
        const char *name = cmx_pool_format(&pool, "%06x ", (unsigned)code);

        if (!is_common(code) && !strstr(all, name)) {
            all = cmx_text_join(&pool, all, "", name);
            places[n] = characters;
            codes[n++] = code;
        }
    }
    /* One font usually has them all. Otherwise each may come from another. */
    for (int i = n == 0 || cmx_some_font_has(all) ? n : 0; i < n && status == CMX_OK; i++)
        if (!cmx_some_font_has(cmx_pool_format(&pool, "%x", (unsigned)codes[i])))
            status = cmx_fail(
                err, CMX_ERR_SYSTEM,
                "no installed font has the character %.*s. Install one (on Debian or Ubuntu: "
                "apt-get install %s), or draw an SVG, which uses its reader's fonts.",
                codes[i] < 0x800     ? 2
                : codes[i] < 0x10000 ? 3
                                     : 4,
                places[i],
                codes[i] >= 0x2e80 && codes[i] < 0x10000 ? "fonts-noto-cjk" : "fonts-noto");
    if (pool.failed)
        status = cmx_no_memory(err);
    cmx_pool_free(&pool);
    return status;
}
