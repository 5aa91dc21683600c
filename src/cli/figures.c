#include "cli/figures.h"

#include "cli/files.h"
#include "plot/render.h"
#include "system/system.h"

#include <string.h>

/* One file. Only a PDF or a script holds several pages; in other formats each is a file. */
typedef struct {
    cmx_plot plot;
    int page, pages;
    cmx_buffer content;
    cmx_status status;
    cmx_error err;
} drawing;

typedef struct {
    const cmx_products *products;
    drawing *drawings;
    size_t n, done;
    cmx_pool pool;
} batch;

static void add(batch *b, cmx_plot plot, int page)
{
    drawing *drawings = cmx_pool_extend(&b->pool, b->drawings, b->n, sizeof *drawings);

    if (drawings) {
        b->drawings = drawings;
        drawings[b->n++] = (drawing){plot, page, .status = CMX_OK};
    }
}

static int stem_length(const char *path)
{
    return (int)(strrchr(path, '.') - path);
}

static void draw(void *context, size_t index)
{
    const batch *b = context;
    drawing *d = &b->drawings[b->done + index];
    const cmx_plot *plot = &d->plot;
    const char *name = plot->path + cmx_folder_length(plot->path);
    cmx_pool scratch = {0};
    cmx_buffer script;
    cmx_figure figure = {b->products->study,
                         b->products->tracking,
                         &b->products->request->figure,
                         .format = plot->format,
                         .stem = plot->script_only
                                     ? cmx_pool_format(&scratch, "%.*s", stem_length(name), name)
                                     : NULL,
                         .only_page = plot->format == CMX_PDF ? 0 : d->page};

    d->status = cmx_make_script(plot->kind, &figure, &script, &d->pages, &d->err);
    d->content = script;
    if (d->status == CMX_OK && !plot->script_only) {
        d->status = cmx_render(&script, plot->format, figure.options->dpi, &d->content, &d->err);
        cmx_buffer_free(&script);
    }
    if (scratch.failed)
        d->status = cmx_no_memory(&d->err);
    cmx_pool_free(&scratch);
}

static void add_folder_figures(batch *b)
{
    const cmx_request *request = b->products->request;
    unsigned features = cmx_product_features(b->products);

    for (const cmx_kind *kind = cmx_kinds; kind < cmx_kinds + CMX_N_KINDS; kind++) {
        if ((kind->needs | kind->in_folder) & ~features)
            continue;

        for (int script = 0; script < 2; script++)
            add(b,
                (cmx_plot){kind,
                           cmx_pool_format(&b->pool, "%s/%s.%s", request->out, kind->name,
                                           script ? "gp" : "pdf"),
                           CMX_PDF, script},
                1);
    }
}

static void add_further_pages(batch *b)
{
    for (size_t i = 0; i < b->done; i++) {
        const cmx_plot first = b->drawings[i].plot;
        int pages =
            b->drawings[i].status == CMX_OK && first.format != CMX_PDF ? b->drawings[i].pages : 1;
        cmx_plot further = first;

        for (int page = 2; page <= pages; page++) {
            further.path = cmx_pool_format(&b->pool, "%.*s-%d%s", stem_length(first.path),
                                           first.path, page, strrchr(first.path, '.'));
            add(b, further, page);
        }
        if (pages > 1)
            fprintf(stderr, "Note: the figure takes %d pages, from %s to %s.\n", pages, first.path,
                    further.path);
    }
}

static void draw_new(batch *b)
{
    cmx_parallel_shown(b->n - b->done, draw, b, b->products->request->settings.progress, "Drawing");
    b->done = b->n;
}

static cmx_status save(const drawing *d, cmx_error *err)
{
    FILE *stream;
    cmx_status status = cmx_file_open(d->plot.path, &stream, err);
    if (status != CMX_OK)
        return status;

    fwrite(d->content.bytes, 1, d->content.length, stream);
    return cmx_file_close(d->plot.path, stream, err);
}

cmx_status cmx_write_figures(const cmx_products *products, cmx_status *drawing_status,
                             cmx_error *drawing_err, cmx_error *err)
{
    batch b = {.products = products};

    for (int i = 0; i < products->request->n_plots; i++)
        add(&b, products->request->plots[i], 1);
    if (products->request->out)
        add_folder_figures(&b);
    if (b.n > 0 && !b.pool.failed)
        draw_new(&b);
    add_further_pages(&b);
    if (b.n > b.done && !b.pool.failed)
        draw_new(&b);

    cmx_status status = b.pool.failed ? cmx_no_memory(err) : CMX_OK;
    for (drawing *d = b.drawings; d < b.drawings + b.n; d++) {
        if (status == CMX_OK && d->status == CMX_OK)
            status = save(d, err);
        if (d->status != CMX_OK && *drawing_status == CMX_OK)
            *drawing_status = cmx_fail(drawing_err, d->status, "%s was not written: %s",
                                       d->plot.path, d->err.message);
        cmx_buffer_free(&d->content);
    }
    cmx_pool_free(&b.pool);
    return status;
}
