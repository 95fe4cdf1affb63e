#include "base/csv_totals.h"

#include <math.h>

/* Summing reads each number a second time, which only a short table is worth. */
enum { CELLS_SUMMED = 100000 };

/* With a capital, unlike the terms of a word list. */
static bool is_label(Text cell) {
    static const char *const labels[] = {"total",  "totals", "grand total", "sum",
                                         "gesamt", "summe",  "totale",      "totaal"};
    if (!g_ascii_isupper(cell.bytes[0])) {
        return false;
    }
    cell.length -= cell.bytes[cell.length - 1] == ':';
    return text_choice(cell, labels, G_N_ELEMENTS(labels)) >= 0;
}

static bool is_sum_of(const CsvTotals *totals, size_t column, double number) {
    return totals->cells <= CELLS_SUMMED && totals->rows >= 2 && column < totals->sums.count &&
           number != 0 && fabs(number - totals->sums.items[column]) <= 1e-9 * fabs(number);
}

static TotalsVerdict judge(const CsvTotals *totals, const Text *cells, size_t count,
                           DecimalMark mark) {
    size_t label = 0;
    while (label < count && cells[label].length == 0) {
        label++;
    }
    if (label == count || !is_label(cells[label])) {
        return TOTALS_NO;
    }
    TotalsVerdict verdict = TOTALS_NO;
    for (size_t column = label + 1; column < count; column++) {
        double number;
        if (notation_number(cells[column], mark, &number)) {
            verdict = MAX(verdict, is_sum_of(totals, column, number) ? TOTALS_YES : TOTALS_PERHAPS);
        } else if (cells[column].length > 0) {
            return TOTALS_NO;
        }
    }
    return verdict;
}

TotalsVerdict csv_totals_judge(CsvTotals *totals, const Text *cells, size_t count,
                               DecimalMark mark) {
    TotalsVerdict verdict = judge(totals, cells, count, mark);
    if (verdict == TOTALS_YES || totals->cells > CELLS_SUMMED) {
        return verdict;
    }
    totals->rows++;
    totals->cells += count;
    for (size_t column = 0; column < count; column++) {
        double number;
        if (notation_number(cells[column], mark, &number)) {
            *array_slot(&totals->sums, column, 0) += number;
        }
    }
    return verdict;
}

void csv_totals_free(CsvTotals *totals) {
    array_free(&totals->sums);
}
