/* Reads a table row by row, on libcsv. It finds the header under any title lines, and the separator
 * among comma, semicolon, tab and bar. Blank rows, repeats of the header and a row of totals are
 * passed over. */
#pragma once

#include "base/input.h"
#include "base/scalar.h"

typedef struct {
    const Text *cells; /* without the spaces around them */
    size_t count;
} CsvRow;

/* Says whether a row could be the header. */
typedef bool (*HeaderTest)(const void *context, CsvRow row);

typedef struct CsvReader CsvReader;

/* Reads up to the header. Without one in the first 50 lines it fails, and says that the table
 * should have `wanted`, such as "the columns story, user and time". */
CsvReader *csv_open(Input *input, HeaderTest is_header, const void *context, const char *wanted,
                    Error *error);
void csv_close(CsvReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CsvReader, csv_close)

CsvRow csv_header(const CsvReader *reader);

/* Moves to the next row. False at the end, and on failure, which names the file and the line. */
bool csv_next(CsvReader *reader, Error *error);

/* A cell of the current row; absent if it is empty, or if `column` is negative. */
Scalar csv_cell(const CsvReader *reader, int column);

/* The same for a column of ids or text, without the apostrophe of csv_add_text(). */
Scalar csv_text_cell(const CsvReader *reader, int column);

/* The column with the earliest of the space-separated `names`, or -1. Letter case, spaces, hyphens
 * and underscores do not matter. */
int csv_find_column(CsvRow header, const char *names);
