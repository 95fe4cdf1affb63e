#include "text/text_file.h"

#include "base/csv_cells.h"
#include "base/walk.h"
#include "text/tokens.h"

static const char TEXT_HEADERS[] = "text full_text tweet";

typedef struct {
    TextFileOptions options;
    TextVisitor visit;
    void *context;
} Job;

int text_file_column(CsvRow header, const char *name) {
    for (size_t i = 0; i < header.count; i++) {
        if (text_is(header.cells[i], name)) {
            return (int)i;
        }
    }
    return -1;
}

static int text_column(const TextFileOptions *options, CsvRow header) {
    return options->column ? text_file_column(header, options->column)
                           : csv_find_column(header, TEXT_HEADERS);
}

static bool is_header(const void *context, CsvRow row) {
    return text_column(context, row) >= 0;
}

bool starts_with_header(Text start, const char *names) {
    for (Text line = text_cut(&start, "\r\n"); line.length > 0;) {
        Text cell = csv_unquoted(text_cut(&line, ",;\t|"));
        if (cell.length > 0 && cell.bytes[0] != ' ' && cell.bytes[0] != '#' &&
            csv_find_column((CsvRow){&cell, 1}, names) == 0) {
            return line.length == 0 || line.bytes[0] != ' ';
        }
    }
    return false;
}

static bool pass_on(const Job *job, Input *input, Text text, const CsvReader *table, Error *error) {
    if (text.length > TEXT_LIMIT) {
        fail(error, "the text is longer than the limit of %zu MiB", TEXT_LIMIT >> 20);
        return input_blame(input, error);
    }
    return job->visit(job->context, text, table, error);
}

static bool read_table(const Job *job, Input *input, Error *error) {
    g_autofree char *wanted =
        g_strdup_printf("the column %s", job->options.column ? job->options.column : "text");
    g_autoptr(CsvReader) table = csv_open(input, is_header, &job->options, wanted, error);
    int column = table ? text_column(&job->options, csv_header(table)) : -1;
    while (table && csv_next(table, error)) {
        if (!pass_on(job, input, csv_text_cell(table, column).text, table, error)) {
            return false;
        }
    }
    return !failed(error);
}

static bool read_file(void *context, const WalkedFile *file, Error *error) {
    const Job *job = context;
    Text text;
    if (!input_peek(file->input, 4096, &text, error)) {
        return false;
    }
    if (!job->options.lines && (job->options.column || name_ends_with(file->name, ".csv .tsv") ||
                                starts_with_header(text, TEXT_HEADERS))) {
        return read_table(job, file->input, error);
    }
    while (input_line(file->input, &text, error)) {
        if (!pass_on(job, file->input, text, NULL, error)) {
            return false;
        }
    }
    return !failed(error);
}

bool text_file_read(const char *path, TextFileOptions options, TextVisitor visit, void *context,
                    Error *error) {
    return walk_files(path, options.encoding, read_file, &(Job){options, visit, context}, error);
}
