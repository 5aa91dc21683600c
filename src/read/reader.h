/* The reader's front door. */
#ifndef CMX_READ_READER_H
#define CMX_READ_READER_H

#include "read/dataset.h"

/* Close the dataset even after a failure. */
cmx_status cmx_dataset_read(cmx_dataset *dataset, const char *path, const cmx_read_options *options,
                            cmx_error *err);
void cmx_dataset_close(cmx_dataset *dataset);

#endif
