#include "cli/figures.h"

#include "cli/files.h"
#include "plot/fonts.h"
#include "plot/render.h"
#include "report/html.h"
#include "system/system.h"

#include <string.h>

enum { MOST_REPORT_PAGES = 4 }; /* of one figure */

typedef struct {
    cmx_plot plot;
    cmx_naming naming;
    bool is_in_report; /* and in no file of its own */
    cmx_script script;
    cmx_status status;
    cmx_error err;
} figure;

/* One file. Only a PDF or a script holds several pages; in other formats each is a file. */
typedef struct {
    const figure *of;
    const char *path;
    int page; /* from 1; 0 for all */
    cmx_buffer picture;
    cmx_status status;
    cmx_error err;
} drawing;

typedef struct {
    const cmx_products *products;
    figure *figures;
    drawing *drawings;
    size_t n_figures, n_drawings;
    cmx_pool pool;
} batch;

static int stem_length(const char *path)
{
    return (int)(strrchr(path, '.') - path);
}

static const char *page_path(cmx_pool *pool, const char *path, int page)
{
    return page <= 1 ? path
                     : cmx_pool_format(pool, "%.*s-%d%s", stem_length(path), path, page,
                                       strrchr(path, '.'));
}

static bool has_file_per_page(const cmx_plot *plot)
{
    return !plot->script_only && plot->format != CMX_PDF;
}

static void add_figure(batch *b, cmx_plot plot, cmx_naming naming)
{
    figure *figures = cmx_pool_extend(&b->pool, b->figures, b->n_figures, sizeof *figures);

    if (figures) {
        b->figures = figures;
        figures[b->n_figures++] = (figure){
            plot, naming, naming == CMX_UNNAMED && plot.format == CMX_SVG, .status = CMX_OK};
    }
}

static const char *report_path(batch *b, const cmx_request *request)
{
    return cmx_pool_format(&b->pool, "%s/" CMX_REPORT_NAME, request->out);
}

static bool draws_folder(const cmx_request *request)
{
    return request->out && !request->tables_only;
}

static void list_figures(batch *b, const cmx_request *request, unsigned features)
{
    for (int i = 0; i < request->n_plots; i++)
        add_figure(b, request->plots[i], CMX_NAMED);
    for (const cmx_kind *kind = cmx_kinds; draws_folder(request) && kind < cmx_kinds + CMX_N_KINDS;
         kind++) {
        if ((kind->needs | kind->in_folder) & ~features)
            continue;

        const char *stem = cmx_pool_format(&b->pool, "%s/%s", request->out, kind->name);
        add_figure(b, (cmx_plot){kind, cmx_pool_format(&b->pool, "%s.pdf", stem), CMX_PDF, false},
                   CMX_UNNAMED);
        add_figure(b, (cmx_plot){kind, cmx_pool_format(&b->pool, "%s.gp", stem), CMX_PDF, true},
                   CMX_UNNAMED);
        add_figure(b, (cmx_plot){kind, report_path(b, request), CMX_SVG, false}, CMX_UNNAMED);
    }
}

cmx_status cmx_check_figures(const cmx_request *request, cmx_error *err)
{
    batch b = {0};

    list_figures(&b, request, cmx_request_features(request));

    cmx_status status = b.pool.failed ? cmx_no_memory(err) : CMX_OK;
    for (size_t i = 0; status == CMX_OK && i < b.n_figures; i++)
        status = cmx_file_check(b.figures[i].plot.path, b.figures[i].naming, err);
    cmx_pool_free(&b.pool);
    return status;
}

/* Beside a new first page, an earlier run's further pages would pass for this one's. */
static void retire_pages(batch *b, const cmx_plot *plot)
{
    for (int page = 2; has_file_per_page(plot) &&
                       cmx_kind_of_file(page_path(&b->pool, plot->path, page)) != CMX_NO_FILE;
         page++)
        cmx_file_retire(page_path(&b->pool, plot->path, page));
}

static void make_script(void *context, size_t index)
{
    const batch *b = context;
    figure *f = &b->figures[index];
    const char *name = f->plot.path + cmx_folder_length(f->plot.path);
    cmx_pool scratch = {0};
    cmx_figure request = {b->products->study, b->products->tracking, &b->products->request->figure,
                          .format = f->plot.format,
                          .stem = f->plot.script_only
                                      ? cmx_pool_format(&scratch, "%.*s", stem_length(name), name)
                                      : NULL};

    f->status = scratch.failed ? cmx_no_memory(&f->err)
                               : cmx_make_script(f->plot.kind, &request, &f->script, &f->err);
    if (f->status == CMX_OK && f->script.beyond_ascii.length > 0 && !f->plot.script_only &&
        f->plot.format != CMX_SVG)
        f->status = cmx_check_fonts(f->script.beyond_ascii.bytes, &f->err);
    cmx_pool_free(&scratch);
}

static void add_drawings(batch *b, const figure *f)
{
    int pages = f->status == CMX_OK && has_file_per_page(&f->plot) ? f->script.pages : 1;

    for (int page = 1; page <= pages && (!f->is_in_report || page <= MOST_REPORT_PAGES); page++) {
        drawing *drawings = cmx_pool_extend(&b->pool, b->drawings, b->n_drawings, sizeof *drawings);

        if (!drawings)
            return;
        b->drawings = drawings;
        drawings[b->n_drawings++] =
            (drawing){f, page_path(&b->pool, f->plot.path, page), pages > 1 ? page : 0,
                      .status = f->status, .err = f->err};
    }
    if (pages > 1 && !f->is_in_report)
        fprintf(stderr, "Note: the figure takes %d pages, from %s to %s.\n", pages, f->plot.path,
                page_path(&b->pool, f->plot.path, pages));
}

static void draw(void *context, size_t index)
{
    const batch *b = context;
    drawing *d = &b->drawings[index];

    if (d->status != CMX_OK || d->of->plot.script_only)
        return;

    cmx_buffer page = d->page ? cmx_script_of_page(&d->of->script, d->page) : (cmx_buffer){0};

    d->status = page.failed ? cmx_no_memory(&d->err)
                            : cmx_render(d->page ? &page : &d->of->script.text, d->of->plot.format,
                                         b->products->request->figure.dpi, &d->picture, &d->err);
    cmx_buffer_free(&page);
}

static cmx_status save(const drawing *d, cmx_error *err)
{
    const cmx_buffer *content = d->of->plot.script_only ? &d->of->script.text : &d->picture;
    FILE *stream;
    cmx_status status =
        cmx_file_open(d->path, d->page > 1 ? CMX_UNNAMED : d->of->naming, &stream, err);
    if (status != CMX_OK)
        return status;

    fwrite(content->bytes, 1, content->length, stream);
    return cmx_file_close(d->path, stream, err);
}

static cmx_status save_report(batch *b, cmx_error *err)
{
    const cmx_products *p = b->products;
    const char *path = report_path(b, p->request);
    cmx_picture *pictures = cmx_pool_alloc(&b->pool, b->n_drawings, sizeof *pictures);
    cmx_histogram_facts facts;
    size_t n = 0;
    FILE *stream;

    if (b->pool.failed || !cmx_describe_histogram(p->study, &p->request->figure, &facts))
        return cmx_no_memory(err);
    for (const drawing *d = b->drawings; d < b->drawings + b->n_drawings; d++)
        if (d->of->is_in_report && d->status == CMX_OK)
            pictures[n++] = (cmx_picture){d->of->plot.kind->name, d->page ? d->page : 1,
                                          d->of->script.pages, &d->picture};

    cmx_status status = cmx_file_open(path, CMX_UNNAMED, &stream, err);
    if (status != CMX_OK)
        return status;

    bool whole = cmx_write_html(stream, p->results, &facts, pictures, n) &&
                 cmx_results_are_whole(p->results);
    status = cmx_file_close(path, stream, err);
    return status == CMX_OK && !whole ? cmx_no_memory(err) : status;
}

/* A figure that could not be drawn does not hold back the others. */
static cmx_status save_all(batch *b, cmx_error *err)
{
    const drawing *failed = NULL;
    cmx_status status = b->pool.failed ? cmx_no_memory(err) : CMX_OK;

    for (const drawing *d = b->drawings; status == CMX_OK && d < b->drawings + b->n_drawings; d++)
        if (d->status == CMX_OK && !d->of->is_in_report)
            status = save(d, err);
        else if (d->status != CMX_OK && !failed)
            failed = d;
    if (status == CMX_OK && draws_folder(b->products->request))
        status = save_report(b, err);
    for (size_t i = 0; status == CMX_OK && i < b->n_figures; i++)
        if (b->figures[i].naming == CMX_NAMED)
            retire_pages(b, &b->figures[i].plot);
    status = cmx_files_finish(status, err);
    return status == CMX_OK && failed ? cmx_fail(err, failed->status, "%s was not written: %s",
                                                 failed->path, failed->err.message)
                                      : status;
}

cmx_status cmx_write_figures(const cmx_products *products, cmx_error *err)
{
    batch b = {.products = products};
    cmx_progress progress = products->request->settings.progress;

    list_figures(&b, products->request, cmx_product_features(products));
    if (b.n_figures > 0 && !b.pool.failed) {

        cmx_parallel_shown(b.n_figures, make_script, &b, progress, "Laying out");
        for (size_t i = 0; i < b.n_figures; i++)
            add_drawings(&b, &b.figures[i]);
        cmx_parallel_shown(b.n_drawings, draw, &b, progress, "Drawing");
    }

    cmx_status status = save_all(&b, err);
    for (size_t i = 0; i < b.n_drawings; i++)
        cmx_buffer_free(&b.drawings[i].picture);
    for (size_t i = 0; i < b.n_figures; i++)
        cmx_script_free(&b.figures[i].script);
    cmx_pool_free(&b.pool);
    return status;
}
