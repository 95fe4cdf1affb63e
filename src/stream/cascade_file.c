/* Reads the cascade benchmarks: cascades.txt, a cascade a line, and edges.txt, a follow a line. */

#include "base/csv_cells.h"
#include "base/edge_layout.h"
#include "stream/reading.h"

/* Returns the number of words, which can exceed `room`. */
static size_t split_words(Text text, Text *words, size_t room) {
    size_t count = 0;
    while (text.length > 0) {
        Text word = csv_unquoted(text_trim(text_cut(&text, " \t")));
        if (word.length > 0 && count++ < room) {
            words[count - 1] = word;
        }
    }
    return count;
}

static bool read_user(Reading *reading, Text word, Id *user, Error *error) {
    if (!edge_cell_id(word, &word, error)) {
        return false;
    }
    *user = names_add(&reading->timeline->catalog.users, word);
    return true;
}

/* An entry is "user time", or at a line's start also "root user time". */
static bool read_entry(Reading *reading, Text entry, bool first, Id users[2], double *time,
                       Error *error) {
    Text words[3];
    size_t count = split_words(entry, words, 3);
    bool shaped = count == 2 || (first && count == 3);
    Scalar last = scalar_of_text(shaped ? words[count - 1] : (Text){0});
    if (!scalar_time(&last, time, error)) {
        return false;
    }
    if (!shaped || isnan(*time)) {
        return fail(error, "\"%.*s\" is not a user and a time", TEXT_SHOWN(entry));
    }
    return read_user(reading, words[0], &users[0], error) &&
           (count == 2 || read_user(reading, words[1], &users[1], error));
}

/* Stories are named by their position, from 1. */
static bool read_cascade(Reading *reading, const Input *input, Text line, Error *error) {
    char digits[NUMBER_ROOM];
    Text name = {digits, (size_t)(number_write_whole(digits, ++reading->cascade_count) - digits)};
    Event share = event_blank(EVENT_SHARE);
    share.story = names_add(&reading->timeline->catalog.stories, name);
    for (bool first = true; line.length > 0 && !failed(error); first = false) {
        Text entry = text_trim(text_cut(&line, ","));
        Id users[2] = {NO_ID, NO_ID};
        if (entry.length > 0 && !read_entry(reading, entry, first, users, &share.time, error)) {
            reading_skip(reading, input, "not a user and a time", error);
            continue;
        }
        for (size_t i = 0; i < 2 && users[i] != NO_ID && !failed(error); i++) {
            share.user = users[i];
            reading_add(reading, &share, 0, error);
        }
    }
    return !failed(error);
}

static void read_cascades(Reading *reading, Input *input, Error *error) {
    Text line;
    while (input_line(input, &line, error)) {
        line = text_trim(line);
        if (line.length > 0 && line.bytes[0] != '#' && !read_cascade(reading, input, line, error)) {
            return;
        }
    }
}

static bool read_edge(Reading *reading, const EdgeLayout *layout, EdgeLine *cells, Text line,
                      Error *error) {
    CsvRow row;
    if (!edge_line_split(cells, line, layout->separator, &row, error) || row.count == 0) {
        return !failed(error);
    }
    if (row.count != 2 || row.cells[0].length == 0) {
        return fail(error, "\"%.*s\" is not a follower and a followee%s", TEXT_SHOWN(line),
                    row.count > 2 ? "; a table with further columns is named follows.csv" : "");
    }
    if (layout->named && csv_find_column(row, "follower") >= 0) {
        return true; /* the header again, where files were joined */
    }
    Event follow = event_blank(EVENT_FOLLOW);
    return read_user(reading, row.cells[layout->named_flow], &follow.user, error) &&
           read_user(reading, row.cells[!layout->named_flow], &follow.source, error) &&
           reading_add(reading, &follow, 0, error);
}

static bool read_edges(Reading *reading, Input *input, Error *error) {
    Text line;
    EdgeLayout layout;
    if (!input_peek(input, EDGE_LAYOUT_BYTES, &line, error)) {
        return false;
    }
    if (!edge_layout_find(line, &layout, error)) {
        return input_blame(input, error);
    }
    if (layout.named && !layout.named_follows && !layout.named_flow) {
        return fail(error,
                    "%s: its header does not say who follows whom; name the columns "
                    "follower and followee",
                    input_name(input));
    }
    g_auto(EdgeLine) cells = {0};
    while (input_line(input, &line, error)) {
        if (input_line_number(input) > layout.header_line &&
            !read_edge(reading, &layout, &cells, line, error)) {
            return input_blame(input, error);
        }
    }
    return !failed(error);
}

bool read_cascade_file(Reading *reading, const WalkedFile *file, Error *error) {
    bool cascades = name_ends_with(file->name, "cascades.txt cascade.txt");
    bool edges = text_is(text_of(file->name), "edges.txt");
    if (cascades) {
        read_cascades(reading, file->input, error);
    } else if (edges) {
        read_edges(reading, file->input, error);
    }
    return cascades || edges;
}
