#include "base/csv_reader.h"

#include "base/csv_cells.h"
#include "base/csv_totals.h"
#include "base/csv_writer.h"
#include "base/notice.h"

enum { HEADER_SEARCH_LINES = 50, NOTATION_BYTES = 64 * 1024 };

struct CsvReader {
    Input *input;
    char separator;
    Notation notation;
    CsvCells header, row;
    CsvTotals totals;
    size_t doubtful_line; /* of the latest row, if that may be one of totals */
};

static void parse_alone(Text line, char separator, CsvCells *row) {
    csv_cells_start(row, separator, false);
    csv_cells_add_line(row, line);
}

static bool check_width(const CsvReader *reader, const CsvCells *row, Error *error) {
    if (row->cells.count > CSV_COLUMN_LIMIT) {
        fail(error, "the row has more cells than the limit of %d", CSV_COLUMN_LIMIT);
        return input_blame(reader->input, error);
    }
    return true;
}

CsvRow csv_header(const CsvReader *reader) {
    return (CsvRow){reader->header.cells.items, reader->header.cells.count};
}

/* Takes `line` as the header if some separator makes it one; the most columns win. */
static bool try_header(CsvReader *reader, Text line, HeaderTest is_header, const void *context) {
    size_t most = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        parse_alone(line, *separator, &reader->header);
        CsvRow row = csv_header(reader);
        if (reader->header.complete && row.count > most && is_header(context, row)) {
            most = row.count;
            reader->separator = *separator;
        }
    }
    if (most > 0) {
        parse_alone(line, reader->separator, &reader->header);
    }
    return most > 0;
}

static bool learn_notation(CsvReader *reader, Error *error) {
    Text ahead;
    if (!input_peek(reader->input, NOTATION_BYTES, &ahead, error)) {
        return false;
    }
    bool whole = ahead.length < NOTATION_BYTES;
    ahead.length = MIN(ahead.length, NOTATION_BYTES);
    NotationSigns signs = {0};
    while (ahead.length > 0) {
        parse_alone(text_cut(&ahead, "\r\n"), reader->separator, &reader->row);
        /* Where the line was cut, so may its last cell be. */
        size_t count = reader->row.complete ? reader->row.cells.count : 0;
        for (size_t i = 0; i + (ahead.length == 0 && !whole) < count; i++) {
            notation_observe(&signs, reader->row.cells.items[i]);
        }
    }
    reader->notation = notation_conclude(signs, reader->separator);
    return true;
}

CsvReader *csv_open(Input *input, HeaderTest is_header, const void *context, const char *wanted,
                    Error *error) {
    g_autoptr(CsvReader) reader = g_new0(CsvReader, 1);
    reader->input = input;
    g_autofree char *first = NULL;
    Text line;
    while (input_line_number(input) < HEADER_SEARCH_LINES && input_line(input, &line, error)) {
        if (try_header(reader, line, is_header, context)) {
            bool ready =
                check_width(reader, &reader->header, error) && learn_notation(reader, error);
            return ready ? g_steal_pointer(&reader) : NULL;
        }
        if (!first && line.length > 0) {
            first = g_strdup_printf("its first line is \"%.*s\"", TEXT_SHOWN(line));
        }
    }
    if (!failed(error)) {
        fail(error, "%s: no header with %s; %s", input_name(input), wanted,
             first ? first : "the file is empty");
    }
    return NULL;
}

void csv_close(CsvReader *reader) {
    csv_cells_free(&reader->header);
    csv_cells_free(&reader->row);
    csv_totals_free(&reader->totals);
    g_free(reader);
}

/* Programs that know no quoting write a text such as `"Shark" seen` as it is. Such a line is taken
 * alone, in whichever way gives the header's cells, so that it cannot swallow the rows after it. */
static bool read_stray_quotes(CsvReader *reader, Text line, Error *error) {
    CsvCells *row = &reader->row;
    parse_alone(line, reader->separator, row);
    if (row->complete && row->cells.count == reader->header.cells.count) {
        return true;
    }
    csv_cells_split(row, line, reader->separator);
    for (size_t i = 0; i < row->cells.count; i++) {
        row->cells.items[i] = csv_unquoted(row->cells.items[i]);
    }
    if (row->cells.count != reader->header.cells.count) {
        fail(error, "a quotation mark is out of place; within a quoted cell, write it twice");
        return input_blame(reader->input, error);
    }
    return true;
}

static bool read_row(CsvReader *reader, Error *error) {
    CsvCells *row = &reader->row;
    Text line;
    if (!input_line(reader->input, &line, error)) {
        return false;
    }
    if (!memchr(line.bytes, '"', line.length)) {
        csv_cells_split(row, line, reader->separator);
        return true;
    }
    size_t first_line = input_line_number(reader->input);
    csv_cells_start(row, reader->separator, true);
    if (!csv_cells_add_line(row, line)) {
        return read_stray_quotes(reader, line, error);
    }
    size_t length = line.length;
    while (!row->complete && length <= INPUT_LIMIT && input_line(reader->input, &line, error) &&
           csv_cells_add_line(row, line)) {
        length += line.length + 1;
    }
    if (!row->complete && !failed(error)) {
        return fail(error, "%s, line %zu: a quotation mark opens a cell and none closes it",
                    input_name(reader->input), first_line);
    }
    return row->complete;
}

/* Blank rows, the header again, and the fence around a table copied from Markdown. */
static bool holds_no_data(const CsvCells *row, const CsvCells *header) {
    Text first = row->cells.count == 1 ? row->cells.items[0] : (Text){0};
    if (text_take(&first, "```")) {
        return true;
    }
    bool blank = true, repeat = row->cells.count >= header->cells.count;
    for (size_t i = 0; i < row->cells.count && (blank || repeat); i++) {
        Text name = i < header->cells.count ? header->cells.items[i] : (Text){0};
        blank &= row->cells.items[i].length == 0;
        repeat &= text_equal(row->cells.items[i], name);
    }
    return blank || repeat;
}

static bool holds_totals(CsvReader *reader) {
    TotalsVerdict verdict =
        csv_totals_judge(&reader->totals, reader->row.cells.items, reader->row.cells.count,
                         reader->notation.decimal_mark);
    reader->doubtful_line = verdict == TOTALS_PERHAPS ? input_line_number(reader->input) : 0;
    if (verdict == TOTALS_YES) {
        notice("%s, line %zu: left out a row of totals", input_name(reader->input),
               input_line_number(reader->input));
    }
    return verdict == TOTALS_YES;
}

/* Always false. */
static bool end_table(const CsvReader *reader, Error *error) {
    return reader->doubtful_line > 0 && !failed(error) &&
           fail(error,
                "%s, line %zu: the last row looks like a row of totals; delete it or, if it is "
                "data, move it up",
                input_name(reader->input), reader->doubtful_line);
}

bool csv_next(CsvReader *reader, Error *error) {
    const CsvCells *row = &reader->row;
    do {
        if (!read_row(reader, error) || !check_width(reader, row, error)) {
            return end_table(reader, error);
        }
    } while (holds_no_data(row, &reader->header) || holds_totals(reader));
    for (size_t i = reader->header.cells.count; i < row->cells.count; i++) {
        if (row->cells.items[i].length > 0) {
            fail(error,
                 "the row has %zu cells and the header %zu; a cell that holds the separator "
                 "needs quotation marks",
                 row->cells.count, reader->header.cells.count);
            return input_blame(reader->input, error);
        }
    }
    return true;
}

Scalar csv_cell(const CsvReader *reader, int column) {
    if (column < 0 || (size_t)column >= reader->row.cells.count) {
        return (Scalar){0};
    }
    Scalar cell = scalar_of_text(reader->row.cells.items[column]);
    cell.notation = reader->notation;
    return cell;
}

Scalar csv_text_cell(const CsvReader *reader, int column) {
    Scalar cell = csv_cell(reader, column);
    cell.text = csv_unguarded(cell.text);
    return cell;
}

static bool same_name(Text a, Text b) {
    size_t i = 0;
    size_t j = 0;
    for (;; i++, j++) {
        while (i < a.length && strchr(" _-#", a.bytes[i])) {
            i++;
        }
        while (j < b.length && b.bytes[j] == '_') {
            j++;
        }
        if (i == a.length || j == b.length) {
            return i == a.length && j == b.length;
        }
        if (g_ascii_tolower(a.bytes[i]) != g_ascii_tolower(b.bytes[j])) {
            return false;
        }
    }
}

int csv_find_column(CsvRow header, const char *names) {
    for (Text rest = text_of(names); rest.length > 0;) {
        Text name = text_cut(&rest, " ");
        for (size_t column = 0; column < header.count; column++) {
            if (same_name(header.cells[column], name)) {
                return (int)column;
            }
        }
    }
    return -1;
}
