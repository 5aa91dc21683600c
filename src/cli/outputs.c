#include "cli/outputs.h"

#include "assign/assignments.h"
#include "base/text.h"
#include "cli/figures.h"
#include "cli/files.h"
#include "report/methods.h"
#include "report/results.h"
#include "report/tables.h"
#include "system/system.h"

typedef enum {
    MODEL,
    COHORTS,
    MODELS,
    ASSIGNMENTS,
    METHODS,
    CAPTION,
    DRAWS,
    GROWTH,
    REMARKS,
    N_FILES
} folder_file;

static const char *const file_names[N_FILES] = {"model.json",      "cohorts.csv", "models.csv",
                                                "assignments.csv", "methods.txt", "caption.txt",
                                                "draws.csv",       "growth.csv",  "warnings.csv"};

static int append_json(const char *bytes, size_t length, void *buffer)
{
    cmx_buffer_add(buffer, bytes, length);
    return 0;
}

/* json_dumpf would lock the stream for every comma, and json_dumps loses a key without a word if
 * memory runs out within it. */
bool cmx_write_json(FILE *out, const json_t *results)
{
    cmx_buffer text = {0};
    bool written = json_dump_callback(results, append_json, &text,
                                      JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0 &&
                   !text.failed && fprintf(out, "%s\n", text.bytes) > 0;

    cmx_buffer_free(&text);
    return written;
}

static const char *in_folder(cmx_request *request, const char *name)
{
    return cmx_pool_format(&request->pool, "%s/%s", request->out, name);
}

static bool applies(const cmx_request *request, folder_file file)
{
    if (file == DRAWS)
        return request->settings.gibbs;
    if (file == GROWTH)
        return !(cmx_request_features(request) & CMX_CANDIDATES);
    return true;
}

cmx_status cmx_prepare_outputs(cmx_request *request, cmx_error *err)
{
    cmx_status status = request->out ? cmx_make_folder(request->out, err) : CMX_OK;

    for (folder_file file = 0; request->out && status == CMX_OK && file < N_FILES; file++)
        if (applies(request, file))
            status = cmx_file_check(in_folder(request, file_names[file]), err);
    for (int i = 0; status == CMX_OK && i < request->n_plots; i++)
        status = cmx_file_check(request->plots[i].path, err);
    return status;
}

/* By way of the saved form, so that `classify` gives these very rows. */
static cmx_status write_assignments(FILE *out, const cmx_products *p, cmx_error *err)
{
    cmx_saved saved;
    cmx_status status = cmx_saved_load(&saved, p->results, "the fit", err);

    if (status == CMX_OK)
        status = cmx_write_assignments(out, p->study->dataset, &saved, &p->request->read, err);
    cmx_pool_free(&saved.pool);
    return status;
}

static cmx_status write_content(FILE *out, folder_file file, const cmx_products *p, cmx_error *err)
{
    bool whole = true;

    switch (file) {
    case ASSIGNMENTS:
        return write_assignments(out, p, err);
    case COHORTS:
        cmx_write_cohorts(out, p->results);
        break;
    case MODELS:
        cmx_write_models(out, p->results);
        break;
    case GROWTH:
        cmx_write_growth(out, p->results);
        break;
    case REMARKS:
        cmx_write_remarks(out, p->results);
        break;
    case DRAWS:
        whole = cmx_write_draws(out, p->study);
        break;
    case METHODS:
        whole = cmx_write_methods(out, p->results);
        break;
    case CAPTION:
        whole = cmx_write_caption(out, p->results);
        break;
    default:
        whole = cmx_write_json(out, p->results);
    }
    return whole || ferror(out) ? CMX_OK : cmx_no_memory(err);
}

static cmx_status write_file(folder_file file, const cmx_products *p, cmx_error *err)
{
    const char *path = in_folder(p->request, file_names[file]);
    FILE *out;
    cmx_status status = cmx_file_open(path, &out, err);
    if (status != CMX_OK)
        return status;

    cmx_error closing;
    status = write_content(out, file, p, err);
    cmx_status closed = cmx_file_close(path, out, status == CMX_OK ? err : &closing);
    return status == CMX_OK ? closed : status;
}

/* They may be the user's own by now, so they are named and not removed. */
static void note_leftovers(cmx_request *request)
{
    const char *list = "";

    for (int i = 0; i < N_FILES + CMX_N_KINDS; i++) {
        const char *name =
            i < N_FILES ? file_names[i]
                        : cmx_pool_format(&request->pool, "%s.pdf", cmx_kinds[i - N_FILES].name);

        if (cmx_kind_of_file(in_folder(request, name)) != CMX_NO_FILE &&
            !cmx_file_is_pending(in_folder(request, name)))
            list = cmx_text_join(&request->pool, list, ", ", name);
    }
    if (*list)
        fprintf(stderr, "Note: %s also holds files from an earlier run: %s.\n", request->out, list);
}

cmx_status cmx_write_outputs(const cmx_products *p, cmx_error *err)
{
    cmx_request *request = p->request;
    cmx_status status = CMX_OK, drawing_status = CMX_OK;
    cmx_error drawing_err;

    if (request->out && !cmx_add_posterior_draws(p->results, p->study))
        status = cmx_no_memory(err);
    for (folder_file file = 0; request->out && status == CMX_OK && file < N_FILES; file++)
        if (applies(request, file))
            status = write_file(file, p, err);
    if (status == CMX_OK)
        status = cmx_write_figures(p, &drawing_status, &drawing_err, err);
    if (status == CMX_OK && request->out)
        note_leftovers(request);
    status = cmx_files_finish(status, err);
    if (status != CMX_OK || drawing_status == CMX_OK)
        return status;
    *err = drawing_err;
    return drawing_status;
}
