#include "base/edge_layout.h"

#include <csv.h>
#include <math.h>

#include "base/csv_writer.h"
#include "base/notice.h"

enum { SAMPLE_LINES = 50, LINE_LIMIT = 8 << 20 };

/* The first lines that are not blank. */
typedef struct {
    Text lines[SAMPLE_LINES];
    size_t numbers[SAMPLE_LINES];
    size_t count;
} Sample;

void edge_line_free(EdgeLine *line) {
    array_free(&line->cells);
    array_free(&line->unquoted);
}

static bool is_comment(Text line) {
    if (line.length > 0 && line.bytes[0] == '#') {
        return !is_spreadsheet_error(text_cut(&line, ",;\t| "));
    }
    return text_take(&line, "%") || text_take(&line, "```") ||
           (line.length == 5 && text_take(&line, "sep="));
}

static bool holds(Text text, char byte) {
    return text.length > 0 && memchr(text.bytes, byte, text.length);
}

static void add_unquoted(void *bytes, size_t length, void *context) {
    EdgeLine *line = context;
    Text cell = {line->unquoted.items + line->unquoted.count, length};
    buffer_add(&line->unquoted, bytes, length);
    array_push(&line->cells, text_trim(cell));
}

static bool split_quoted(EdgeLine *line, Text text, char separator) {
    line->unquoted.count = 0;
    buffer_room(&line->unquoted, text.length); /* so that no cell moves */
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)separator);
    bool good =
        csv_parse(&parser, text.bytes, text.length, add_unquoted, NULL, line) == text.length &&
        csv_fini(&parser, add_unquoted, NULL, line) == 0;
    csv_free(&parser);
    return good;
}

static void split_plain(EdgeLine *line, Text rest, char separator) {
    const char separators[] = {separator, separator == ' ' ? '\t' : '\0', '\0'};
    while (rest.length > 0) {
        Text trimmed = text_trim(rest);
        if (line->cells.count == 2 && trimmed.length > 0 && trimmed.bytes[0] == '{') {
            array_push(&line->cells, trimmed);
            return;
        }
        if (separator == ' ' && line->cells.count >= 2 && is_comment(trimmed)) {
            return;
        }
        Text cell = text_trim(text_cut(&rest, separators));
        if (cell.length > 0 || separator != ' ') {
            array_push(&line->cells, cell);
        }
    }
}

/* A quotation mark within NetworkX's {...} is not CSV's. */
static bool is_quoted(Text text) {
    const char *quote = memchr(text.bytes, '"', text.length);
    return quote && !holds((Text){text.bytes, (size_t)(quote - text.bytes)}, '{');
}

bool edge_line_split(EdgeLine *line, Text text, char separator, CsvRow *row, Error *error) {
    line->cells.count = 0;
    *row = (CsvRow){0};
    if (text.length > LINE_LIMIT) {
        return fail(error, "the line is longer than the limit of %d MiB", LINE_LIMIT >> 20);
    }
    bool good = true;
    if (text.length > 0 && !is_comment(text_trim(text))) {
        if (is_quoted(text)) {
            good = split_quoted(line, text, separator);
        } else {
            split_plain(line, text, separator);
        }
    }
    while (line->cells.count > 0 && line->cells.items[line->cells.count - 1].length == 0) {
        line->cells.count--;
    }
    *row = (CsvRow){line->cells.items, line->cells.count};
    return good || fail(error, "a quotation mark is out of place, or none closes it");
}

bool edge_cell_id(Text cell, Text *id, Error *error) {
    cell = csv_unguarded(cell);
    Scalar scalar = scalar_of_text(cell);
    char unused[NUMBER_ROOM];
    *id = cell;
    return cell.length == 0 || scalar_id(&scalar, unused, id, error);
}

/* A spreadsheet saves an empty row as its separators. */
static bool is_blank(Text line) {
    while (line.length > 0) {
        if (text_trim(text_cut(&line, ",;|")).length > 0) {
            return false;
        }
    }
    return true;
}

static Sample take_sample(Text rest) {
    Sample sample = {0};
    for (size_t number = 1; rest.length > 0 && sample.count < SAMPLE_LINES; number++) {
        Text line = text_cut(&rest, "\r\n");
        if (line.bytes[line.length] == '\r') {
            text_take(&rest, "\n");
        }
        if (!is_blank(line) && !is_comment(text_trim(line))) {
            sample.lines[sample.count] = line;
            sample.numbers[sample.count++] = number;
        }
    }
    return sample;
}

#define SOURCE_NAMES "source source_id src from from_id from_node from_node_id node_1 id_1 user_1"
#define TARGET_NAMES                                                                               \
    "target target_id dst dest destination to to_id to_node to_node_id node_2 id_2 user_2"
#define FOLLOWEE_NAMES "followee followee_id followed influencer"
#define FOLLOWER_NAMES "follower follower_id"

static bool is_number(CsvRow row, size_t column) {
    Scalar cell = scalar_of_text(column < row.count ? row.cells[column] : (Text){"", 0});
    cell.notation.decimal_mark = DECIMAL_EITHER;
    double number;
    return cell.text.length > 0 && !g_ascii_isalpha(cell.text.bytes[0]) &&
           scalar_number(&cell, &number, &(Error){0}) && !isnan(number);
}

static bool read_header(CsvRow row, EdgeLayout *layout) {
    int source = csv_find_column(row, FOLLOWEE_NAMES);
    int target = csv_find_column(row, FOLLOWER_NAMES);
    if (source >= 0 && target >= 0) {
        layout->named_flow = source < target;
        layout->named_follows = target < source;
    } else {
        source = csv_find_column(row, SOURCE_NAMES);
        target = csv_find_column(row, TARGET_NAMES);
        layout->turned = target < source;
    }
    layout->first = MIN(source, target);
    layout->second = MAX(source, target);
    layout->weight = csv_find_column(row, WEIGHT_NAMES);
    layout->columns = row.count;
    layout->named = layout->first >= 0;
    return layout->named;
}

static bool find_header(const Sample *sample, EdgeLine *line, EdgeLayout *layout) {
    for (size_t i = 0; i < sample->count; i++) {
        for (const char *separator = ",;\t| "; *separator; separator++) {
            *layout = (EdgeLayout){.separator = *separator, .header_line = sample->numbers[i]};
            CsvRow row;
            if (!edge_line_split(line, sample->lines[i], *separator, &row, &(Error){0}) ||
                !read_header(row, layout)) {
                continue;
            }
            /* A lone third column of numbers is the weights, whatever its name, unless it is a
             * time. */
            bool spare = row.count == 3 && layout->second == 1 && i + 1 < sample->count &&
                         csv_find_column(row, "time timestamp ts date created_at since") < 0;
            if (spare &&
                edge_line_split(line, sample->lines[i + 1], *separator, &row, &(Error){0}) &&
                is_number(row, 2)) {
                layout->weight = 2;
            }
            return true;
        }
    }
    return false;
}

/* Whether `separator` parts the ids of a line, and is not just in its weight, as in "a b 0,5". */
static bool parts_ids(Text line, char separator) {
    Text rest = text_trim(line);
    Text cells = text_cut(&rest, "{");
    if (separator != ',') {
        return holds(cells, separator);
    }
    Text first = text_cut(&cells, " ");
    Text second = text_cut(&cells, " ");
    return holds(first, ',') || holds(second, ',') ||
           (holds(cells, ',') && !g_ascii_isdigit(cells.bytes[0]) && !is_comment(cells));
}

/* The separator that most lines have, or else blanks. Tabs count only if all lines have them. */
static char find_separator(const Sample *sample) {
    char best = ' ';
    size_t most = 0;
    for (const char *separator = ";|\t,"; *separator; separator++) {
        size_t count = 0;
        for (size_t i = 0; i < sample->count; i++) {
            count += parts_ids(sample->lines[i], *separator);
        }
        if (count > most) {
            most = count;
            best = *separator;
        }
    }
    bool mostly = best == '\t' ? most == sample->count : most * 2 >= sample->count;
    return (char)(mostly ? best : ' ');
}

/* The number of lines at the top that are a title: each a lone cell of words, above edges. */
static size_t count_titles(const Sample *sample, EdgeLine *line, char separator) {
    for (size_t i = 0; i < sample->count; i++) {
        CsvRow row;
        edge_line_split(line, sample->lines[i], separator, &row, &(Error){0});
        if (row.count > 1 || is_number(row, 0)) {
            return i;
        }
    }
    return 0;
}

/* Words above columns of numbers are a header, whatever they are. */
static bool starts_with_words(const Sample *sample, size_t top, EdgeLine *line, char separator) {
    bool word_above_numbers[3] = {false};
    for (size_t i = top; i < sample->count; i++) {
        CsvRow row;
        edge_line_split(line, sample->lines[i], separator, &row, &(Error){0});
        for (size_t column = 0; column < 3; column++) {
            bool number = is_number(row, column);
            word_above_numbers[column] =
                i == top ? column < row.count && !number : word_above_numbers[column] && number;
        }
    }
    return sample->count > top + 1 &&
           (word_above_numbers[2] || (word_above_numbers[0] && word_above_numbers[1]));
}

/* Whether the first line is a header that names the weights, and only one end of the edges. */
static bool lacks_a_column(const Sample *sample, EdgeLine *line, char separator) {
    CsvRow row;
    return sample->count > 0 &&
           edge_line_split(line, sample->lines[0], separator, &row, &(Error){0}) &&
           row.count == 2 && csv_find_column(row, WEIGHT_NAMES) >= 0 &&
           csv_find_column(row, SOURCE_NAMES " " TARGET_NAMES " " FOLLOWEE_NAMES
                                             " " FOLLOWER_NAMES) >= 0;
}

bool edge_layout_find(Text start, EdgeLayout *layout, Error *error) {
    if (text_take(&start, "%%MatrixMarket")) {
        return fail(error, "this is a Matrix Market file; without its banner and its line of sizes "
                           "it is an edge list");
    }
    Sample sample = take_sample(start);
    g_auto(EdgeLine) line = {0};
    if (find_header(&sample, &line, layout)) {
        return true;
    }
    *layout = (EdgeLayout){
        .separator = find_separator(&sample), .columns = 3, .first = 0, .second = 1, .weight = 2};
    if (lacks_a_column(&sample, &line, layout->separator)) {
        return fail(error, "its header needs both a source and a target column");
    }
    size_t top = count_titles(&sample, &line, layout->separator);
    top += starts_with_words(&sample, top, &line, layout->separator);
    if (top > 0) {
        layout->header_line = sample.numbers[top - 1];
        notice("took \"%.*s\" for a header", TEXT_SHOWN(sample.lines[0]));
    }
    return true;
}
