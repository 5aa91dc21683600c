#include "cli/outputs.h"

#include "assign/assignments.h"
#include "base/text.h"
#include "cli/figures.h"
#include "cli/files.h"
#include "report/methods.h"
#include "report/results.h"
#include "report/tables.h"
#include "system/system.h"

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

typedef struct {
    const char *name;
    unsigned needs; /* among the request's features */

    /* One of these two writes it. */
    bool (*from_results)(FILE *out, const json_t *results);
    cmx_status (*from_products)(FILE *out, const cmx_products *products, cmx_error *err);
} folder_file;

/* By way of the saved form, so that `classify` gives these very rows. */
static cmx_status write_assignments(FILE *out, const cmx_products *p, cmx_error *err)
{
    cmx_saved saved;
    cmx_status status = cmx_saved_load(&saved, p->results, "the fit", err);

    if (status == CMX_OK)
        status = cmx_write_assignments(out, p->study->dataset, &saved, &p->request->read,
                                       &p->request->settings, err);
    cmx_saved_free(&saved);
    return status;
}

static cmx_status write_draws(FILE *out, const cmx_products *p, cmx_error *err)
{
    cmx_study models = cmx_study_of_models(p->study);

    return cmx_write_draws(out, &models) ? CMX_OK : cmx_no_memory(err);
}

static const folder_file files[] = {
    {"model.json", 0, cmx_write_json, NULL},
    {"cohorts.csv", 0, cmx_write_cohorts, NULL},
    {"models.csv", 0, cmx_write_models, NULL},
    {"cutoffs.csv", CMX_ONE_TRAIT, cmx_write_cutoffs, NULL},
    {"key.csv", CMX_KNOWN_AGES, cmx_write_key, NULL},
    {"assignments.csv", 0, NULL, write_assignments},
    {"methods.txt", 0, cmx_write_methods, NULL},
    {"caption.txt", 0, cmx_write_caption, NULL},
    {"draws.csv", CMX_CHAINS, NULL, write_draws},
    {"growth.csv", CMX_CURVE, cmx_write_growth, NULL},
    {"warnings.csv", 0, cmx_write_remarks, NULL},
};

enum { N_FILES = CMX_COUNT(files) };

static const char *in_folder(cmx_request *request, const char *name)
{
    return cmx_pool_format(&request->pool, "%s/%s", request->out, name);
}

cmx_status cmx_prepare_outputs(cmx_request *request, cmx_error *err)
{
    cmx_status status = request->out ? cmx_make_folder(request->out, err) : CMX_OK;

    for (const folder_file *file = files;
         request->out && status == CMX_OK && file < files + N_FILES; file++)
        if (!(file->needs & ~cmx_request_features(request)))
            status = cmx_file_check(in_folder(request, file->name), err);
    for (int i = 0; status == CMX_OK && i < request->n_plots; i++)
        status = cmx_file_check(request->plots[i].path, err);
    return status;
}

static cmx_status write_file(const folder_file *file, const cmx_products *p, cmx_error *err)
{
    const char *path = in_folder(p->request, file->name);
    FILE *out;
    cmx_status status = cmx_file_open(path, &out, err);
    if (status != CMX_OK)
        return status;

    cmx_error closing;
    if (file->from_products)
        status = file->from_products(out, p, err);
    else if (!file->from_results(out, p->results) && !ferror(out))
        status = cmx_no_memory(err);
    cmx_status closed = cmx_file_close(path, out, status == CMX_OK ? err : &closing);
    return status == CMX_OK ? closed : status;
}

/* They may be the user's own by now, so they are named and not removed. */
static void note_leftovers(cmx_request *request)
{
    const char *list = "";

    for (int i = 0; i < N_FILES + CMX_N_KINDS; i++) {
        const char *name =
            i < N_FILES ? files[i].name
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

    if (request->out && !cmx_add_saved_parts(p->results, p->study))
        status = cmx_no_memory(err);
    for (const folder_file *file = files;
         request->out && status == CMX_OK && file < files + N_FILES; file++)
        if (!(file->needs & ~cmx_product_features(p)))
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
