/* Reads an edge list. Lines of plain numbers, which fill nearly all large files, are read in place
 * a block at a time; any other line takes the general path. */

#include <math.h>

#include "base/edge_layout.h"
#include "base/map.h"
#include "graph/graph_file.h"

enum {
    BATCH = 256,             /* lines whose ids are looked up together */
    SMALL_NUMBERS = 1 << 24, /* ids below this are looked up in an array */
    LONGEST_NUMBER = 19,     /* digits that always fit 64 bits */
};

typedef struct {
    Input *input;
    EdgeLayout layout;
    EdgeLine line;
    Text header;
    Names *names;
    EdgeList *list;
    Id *small_nodes; /* node + 1 for each small number; only the pages in use take memory */
    size_t small_count;
    Map large_nodes;
} Reader;

static Id add_number(Reader *reader, uint64_t number) {
    char digits[NUMBER_ROOM];
    size_t length = (size_t)(number_write_whole(digits, number) - digits);
    return names_add(reader->names, (Text){digits, length});
}

static inline Id node_of_number(Reader *reader, uint64_t number) {
    uint32_t *known = number < reader->small_count ? &reader->small_nodes[number] : NULL;
    if (known) {
        if (G_UNLIKELY(*known == 0)) {
            *known = add_number(reader, number) + 1;
        }
        return *known - 1;
    }
    Id node = map_get(&reader->large_nodes, number);
    if (node == MAP_ABSENT) {
        node = add_number(reader, number);
        map_add(&reader->large_nodes, number, node);
    }
    return node;
}

/* Reads digits that are the only spelling of their number, so not 007. NULL for anything else. */
static inline const char *scan_number(const char *at, uint64_t *number) {
    const char *start = at;
    *number = 0;
    for (; *at >= '0' && *at <= '9'; at++) {
        *number = *number * 10 + (uint64_t)(*at - '0');
    }
    size_t length = (size_t)(at - start);
    return length == 1 || (length > 1 && length <= LONGEST_NUMBER && *start != '0') ? at : NULL;
}

static inline bool is_separator(char byte, char separator) {
    return byte == separator || (byte == '\t' && separator == ' ');
}

/* Reads a line of two numbers, and a weight if `weight` is not NULL. Returns the next line, or NULL
 * if this one is anything else. The NUL after an Input's bytes stops every scan. */
static inline const char *scan_line(const char *at, char separator, uint64_t ends[2],
                                    double *weight) {
    at = scan_number(at, &ends[0]);
    at = at && is_separator(*at, separator) ? scan_number(at + 1, &ends[1]) : NULL;
    if (at && weight) {
        if (!is_separator(*at++, separator)) {
            return NULL;
        }
        Text digits = {at, strcspn(at, "\r\n")};
        at = number_parse(digits, weight) ? at + digits.length : NULL;
    }
    if (!at) {
        return NULL;
    }
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

/* Takes up to BATCH plain lines, and returns how many. Looking their ids up afterwards, in a loop
 * of its own, lets the cache misses overlap. */
static size_t read_plain_lines(Reader *reader, Text bytes) {
    EdgeList *list = reader->list;
    uint64_t ends[BATCH][2];
    double weight = 0;
    bool weighted = list->weights.count > 0;
    const char *at = bytes.bytes;
    size_t lines = 0;
    for (; lines < BATCH; lines++) {
        const char *next =
            scan_line(at, reader->layout.separator, ends[lines], weighted ? &weight : NULL);
        if (!next) {
            break;
        }
        if (weighted) {
            array_push(&list->weights, (float)weight);
        }
        at = next;
    }
    array_reserve(&list->edges, list->edges.count + lines);
    for (size_t i = 0; i < lines; i++) {
        Id source = node_of_number(reader, ends[i][0]);
        list->edges.items[list->edges.count++] = (Edge){source, node_of_number(reader, ends[i][1])};
    }
    input_skip_lines(reader->input, (size_t)(at - bytes.bytes), lines);
    return lines;
}

static Text cell_at(CsvRow row, int column) {
    return column >= 0 && (size_t)column < row.count ? row.cells[column] : (Text){"", 0};
}

static bool read_node(Reader *reader, Text cell, Id *node, Error *error) {
    Text id;
    if (!edge_cell_id(cell, &id, error)) {
        return false;
    }
    if (id.length == 0) {
        return fail(error, "an edge needs two ids, and this line has fewer");
    }
    if (memchr(id.bytes, '\0', id.length)) {
        return fail_encoding(error);
    }
    *node = names_add(reader->names, id);
    return true;
}

/* The weight within NetworkX's {'weight': 0.5, 'colour': 'red'}; empty if it has none. */
static Text weight_attribute(Text attributes) {
    for (Text rest = text_after(attributes, 1); rest.length > 0;) {
        Text value = text_cut(&rest, ",}");
        text_cut(&value, "'\"");
        Text key = text_cut(&value, "'\"");
        text_cut(&value, ":");
        if (csv_find_column((CsvRow){&key, 1}, WEIGHT_NAMES) == 0) {
            value = text_trim(value);
            if (text_take(&value, "np.float64(") || text_take(&value, "np.float32(")) {
                return text_cut(&value, ")");
            }
            return value;
        }
    }
    return (Text){"", 0};
}

static bool read_weight(Reader *reader, Text cell, Error *error) {
    if (cell.length > 0 && cell.bytes[0] == '{') {
        cell = weight_attribute(cell);
    }
    bool percent = cell.length > 1 && cell.bytes[cell.length - 1] == '%';
    Scalar scalar = scalar_of_text((Text){cell.bytes, cell.length - percent});
    scalar.notation.decimal_mark = DECIMAL_EITHER;
    double weight;
    if (!scalar_number(&scalar, &weight, error)) {
        return fail_at(error, "the weight");
    }
    EdgeList *list = reader->list;
    if (list->edges.count > 0 && isnan(weight) != (list->weights.count == 0)) {
        return fail(error, isnan(weight) ? "this edge has no weight, and those before it have"
                                         : "this edge has a weight, and those before it have none");
    }
    if (!isnan(weight)) {
        array_push(&list->weights, (float)(percent ? weight / 100 : weight));
    }
    return true;
}

static bool read_line(Reader *reader, Text line, Error *error) {
    const EdgeLayout *layout = &reader->layout;
    CsvRow row;
    if (!edge_line_split(&reader->line, line, layout->separator, &row, error)) {
        return false;
    }
    if (row.count == 0 || text_equal(line, reader->header)) {
        return true;
    }
    if (row.count > layout->columns) {
        return fail(error, "the line has %zu cells, and an edge has %s", row.count,
                    layout->header_line ? "no more than the header"
                                        : "two ids and at most a weight; a header such as "
                                          "source,target,weight,time can name further columns");
    }
    Edge edge;
    if (!read_node(reader, cell_at(row, layout->first), &edge.source, error) ||
        !read_node(reader, cell_at(row, layout->second), &edge.target, error) ||
        !read_weight(reader, cell_at(row, layout->weight), error)) {
        return false;
    }
    array_push(&reader->list->edges, layout->turned ? (Edge){edge.target, edge.source} : edge);
    return true;
}

/* Whether the rows so far have shown that plain lines mean what read_plain_lines() takes. */
static bool takes_plain_lines(const Reader *reader) {
    const EdgeLayout *layout = &reader->layout;
    return reader->list->edges.count > 0 && layout->second == 1 && !layout->turned &&
           (reader->list->weights.count == 0 || layout->weight == 2);
}

static bool read_lines(Reader *reader, Error *error) {
    Input *input = reader->input;
    g_auto(Buffer) header = {0};
    Text text;
    while (input_line(input, &text, error)) {
        if (input_line_number(input) <= reader->layout.header_line) {
            header.count = 0;
            buffer_add_text(&header, text);
            reader->header = buffer_text(&header);
        } else if (!read_line(reader, text, error)) {
            return input_blame(input, error);
        }
        while (takes_plain_lines(reader) && input_peek(input, 1, &text, error) &&
               read_plain_lines(reader, text) == BATCH) {
        }
    }
    return !failed(error);
}

bool edge_list_read(Input *input, EdgeReading *reading, Names *names, EdgeList *list,
                    Error *error) {
    Text start;
    if (!input_peek(input, EDGE_LAYOUT_BYTES, &start, error)) {
        return false;
    }
    Reader reader = {.input = input, .names = names, .list = list};
    if (!edge_layout_find(start, &reader.layout, error)) {
        return input_blame(input, error);
    }
    reader.small_count = start.length < EDGE_LAYOUT_BYTES ? BATCH : SMALL_NUMBERS;
    reader.small_nodes = g_new0(Id, reader.small_count);
    if (reader.layout.named_follows || reader.layout.named_flow) {
        reading->meaning = reader.layout.named_follows ? EDGES_FOLLOWS : EDGES_FLOW;
    }
    bool good = read_lines(&reader, error);
    edge_line_free(&reader.line);
    g_free(reader.small_nodes);
    map_free(&reader.large_nodes);
    return good;
}
