/* Rows from the chosen sheet of a workbook. */
#ifndef CMX_READ_CELLS_SHEET_H
#define CMX_READ_CELLS_SHEET_H

#include "read/cells/workbook.h"

/* Cells come as the text that a CSV file would hold, with dates as 2021-05-13. */
cmx_status cmx_scan_sheet(cmx_workbook *book, cmx_row_sink *sink, cmx_error *err);

#endif
