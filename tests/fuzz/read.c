/* A libFuzzer target for the reader. The input is the file, and its length picks the options. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "read/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static cmx_read_options options_for(size_t choice)
{
    cmx_read_options options = {.layout = (cmx_layout)(choice % CMX_N_LAYOUTS),
                                .columns = {"1", "2"}};
    bool is_long = options.layout == CMX_LONG;

    choice /= CMX_N_LAYOUTS;
    options.n_columns = is_long ? (int)(choice % 3) : 0;
    options.by = choice % 5 == 1 ? "2" : NULL;
    options.known = is_long && choice % 7 == 1 ? "3" : is_long && choice % 7 == 2 ? "2-3" : NULL;
    options.encoding = choice % 11 == 1 ? "CP932" : NULL;
    options.open_ends = choice % 13 == 1;
    options.sample_size = choice % 17 == 1 ? "2" : choice % 17 == 2 ? "n" : NULL;
    return options;
}

/* Everything after the reader relies on this. */
static void check_classes(const cmx_sample *sample)
{
    for (const cmx_class *c = sample->classes; c && c < sample->classes + sample->n_classes; c++)
        if (!(c->lower <= c->upper && c->count >= 0 && c->value - c->value == 0) ||
            (c > sample->classes && c->value < c[-1].value))
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int file = memfd_create("input", 0);
    cmx_read_options options = options_for(size);
    cmx_dataset dataset;
    cmx_error err;
    char path[40];

    if (file < 0 || write(file, data, size) != (ssize_t)size)
        abort();
    snprintf(path, sizeof path, "/dev/fd/%d", file);
    if (cmx_dataset_read(&dataset, path, &options, &err) == CMX_OK)
        for (size_t i = 0; i < dataset.n; i++)
            check_classes(&dataset.entries[i].sizes);
    cmx_dataset_close(&dataset);
    close(file);
    return 0;
}
