/* Tells a spreadsheet's row of totals from data. Such a row has a label like "Total", and otherwise
 * only numbers and gaps. So could a row of data, which the sums of the columns settle. */
#pragma once

#include "base/notation.h"

/* Starts as {0}. */
typedef struct {
    Doubles sums;
    size_t rows, cells; /* summed so far */
} CsvTotals;

typedef enum {
    TOTALS_NO,
    TOTALS_PERHAPS, /* it has the form, but no sum fits, or the table is too long to sum */
    TOTALS_YES,
} TotalsVerdict;

/* Takes each row in turn. */
TotalsVerdict csv_totals_judge(CsvTotals *totals, const Text *cells, size_t count,
                               DecimalMark mark);

void csv_totals_free(CsvTotals *totals);
