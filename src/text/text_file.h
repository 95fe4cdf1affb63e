/* Reads texts from files: each line of a text file, or one column of a table. */
#pragma once

#include "base/csv_reader.h"

typedef struct {
    const char *encoding;
    const char *column; /* that holds the text; if NULL, a table's is `text` */
    bool lines;         /* the file is no table, whatever it looks like */
} TextFileOptions;

/* `table` is at the text's row, or NULL for a line. The text is valid during the call. */
typedef bool (*TextVisitor)(void *context, Text text, const CsvReader *table, Error *error);

/* `path` is as for walk_files(). A file is a table if a column is named, if its name ends with .csv
 * or .tsv, or if its first line is a header with `text`. A text past TEXT_LIMIT is a failure. */
bool text_file_read(const char *path, TextFileOptions options, TextVisitor visit, void *context,
                    Error *error);

/* Whether a file's first line is a header with one of the `names`, as csv_find_column() takes them.
 * Prose has spaces after its commas, so "Call, text, or write" is none. */
bool starts_with_header(Text start, const char *names);

/* The column of that name in any letter case, or -1. */
int text_file_column(CsvRow header, const char *name);
