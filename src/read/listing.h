/* Names the samples, dates them where it can, and puts them in order. */
#ifndef CMX_READ_LISTING_H
#define CMX_READ_LISTING_H

#include "read/dataset.h"

cmx_status cmx_list_samples(cmx_dataset *dataset, const cmx_read_options *options, cmx_error *err);

#endif
