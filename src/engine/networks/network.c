#include "engine/networks/network.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/edge_layout.h"
#include "base/walk.h"

enum { SNIFF_BYTES = 8192, SNIFF_LINES = 50 };

/* One look at a path, to read it if it is a graph file. */
typedef struct {
    Network *network;
    EdgeReading reading;
    size_t files;
    bool is_data;
    Error problem; /* with the graph file; it does not count if other files follow */
} Attempt;

static bool has_column(CsvRow row, const char *key) {
    return csv_find_column(row, event_fields[field_find(text_of(key))].headers) >= 0;
}

static bool has_header_of_shares(Text rest) {
    g_auto(EdgeLine) cells = {0};
    for (size_t i = 0; i < SNIFF_LINES && rest.length > 0; i++) {
        Text line = text_cut(&rest, "\r\n");
        for (const char *separator = ",;\t|"; *separator; separator++) {
            CsvRow row;
            if (edge_line_split(&cells, line, *separator, &row, &(Error){0}) &&
                has_column(row, "user") && has_column(row, "story") && has_column(row, "time")) {
                return true;
            }
        }
    }
    return false;
}

static bool is_data(const char *name, Text start) {
    start = text_trim((Text){start.bytes, MIN(start.length, SNIFF_BYTES)});
    unsigned char first = start.length > 0 ? (unsigned char)start.bytes[0] : 0;
    bool msgpack_map = (first & 0xF0) == 0x80;
    return first == '{' || msgpack_map || g_str_has_suffix(name, ".msgpack") ||
           g_str_has_suffix(name, ".ndjson") || g_str_has_suffix(name, "cascades.txt") ||
           g_str_has_suffix(name, "cascade.txt") || has_header_of_shares(start);
}

static bool try_graph_file(void *context, const WalkedFile *file, Error *error) {
    Attempt *attempt = context;
    Text start;
    if (!input_peek(file->input, SNIFF_BYTES, &start, error)) {
        return false;
    }
    attempt->is_data = attempt->files++ > 0 || is_data(file->name, start);
    if (!attempt->is_data) {
        graph_file_read(file->input, &attempt->reading, &attempt->network->graph,
                        &attempt->problem);
    }
    return !attempt->is_data;
}

/* Standard input may be read twice, so a pipe's bytes move to a temporary file in its place. */
static bool make_input_seekable(Error *error) {
    if (lseek(STDIN_FILENO, 0, SEEK_CUR) >= 0) {
        return true;
    }
    FILE *copy = tmpfile();
    char bytes[64 * 1024];
    ssize_t count = copy ? 1 : -1;
    while (count > 0) {
        count = TEMP_FAILURE_RETRY(read(STDIN_FILENO, bytes, sizeof bytes));
        count = count > 0 && !write_fully(fileno(copy), bytes, (size_t)count) ? -1 : count;
    }
    if (count < 0 || dup2(fileno(copy), STDIN_FILENO) < 0 || lseek(STDIN_FILENO, 0, SEEK_SET) < 0) {
        fail(error, "cannot keep a copy of standard input: %s", g_strerror(errno));
    }
    if (copy) {
        fclose(copy);
    }
    return !failed(error);
}

/* NULL without a failure if the path is DATA. */
static Network *read_graph_file(const char *path, const NetworkOptions *options, Error *error) {
    bool standard_input = strcmp(path, "-") == 0;
    struct stat status = {0};
    if (standard_input ? !make_input_seekable(error)
                       : stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        return NULL;
    }
    off_t start = standard_input ? lseek(STDIN_FILENO, 0, SEEK_CUR) : 0;
    g_autoptr(Network) network = g_new0(Network, 1);
    Attempt attempt = {.network = network, .reading = options->edges};
    walk_files(path, options->read.encoding, try_graph_file, &attempt, error);
    if (attempt.is_data && standard_input) {
        lseek(STDIN_FILENO, start, SEEK_SET);
    } else if (attempt.is_data && S_ISFIFO(status.st_mode)) {
        fail_usage(error, "%s: give DATA from a pipe on standard input, as -", path);
    } else if (!attempt.is_data && failed(&attempt.problem)) {
        *error = attempt.problem;
    }
    network->reading = edge_reading_phrase(attempt.reading);
    return attempt.is_data || attempt.files == 0 || failed(error) ? NULL
                                                                  : g_steal_pointer(&network);
}

Network *network_read(char *const *paths, const NetworkOptions *options, Error *error) {
    Network *network = paths[1] ? NULL : read_graph_file(paths[0], options, error);
    if (network || failed(error)) {
        return network;
    }
    g_autoptr(Timeline) timeline = timeline_read(paths, &options->read, error);
    return timeline ? network_from_timeline(timeline, options, error) : NULL;
}

void network_free(Network *network) {
    graph_free(&network->graph);
    g_free(network->stated);
    names_free(&network->story_names);
    for (size_t story = 0; story < network->stories.count; story++) {
        array_free(&network->stories.items[story]);
    }
    array_free(&network->stories);
    g_free(network);
}

bool network_find_story(const Network *network, const char *name, Id *story, Error *error) {
    if (!network->from_data) {
        return fail_usage(error, "a graph file has no stories; give DATA with shares");
    }
    *story = names_find(&network->story_names, text_of(name));
    if (*story != NO_ID) {
        return true;
    }
    if (network->stories.count == 0) {
        return fail(error, "the data has no shares");
    }
    return fail(error, "nobody in the data shares a story \"%s\"; its first story is \"%.*s\"",
                name, TEXT_SHOWN(names_text(&network->story_names, 0)));
}

void network_first_sharers(const Network *network, Id story, size_t first, Indices *users) {
    const Adjacency *flow = &network->graph.flow;
    const Sharers *sharers = &network->stories.items[story];
    g_autofree bool *exposed = g_new0(bool, flow->nodes);
    for (size_t i = 0; i < sharers->count; i++) {
        Id user = sharers->items[i].user;
        if (first > 0 ? i < first : !exposed[user]) {
            array_push(users, user);
        }
        for (uint32_t edge = flow->starts[user]; edge < flow->starts[user + 1]; edge++) {
            exposed[flow->targets[edge]] = true;
        }
    }
}
