#include "sim/starters.h"

#include "base/edge_layout.h"
#include "base/map.h"
#include "base/random.h"
#include "base/walk.h"

enum { TITLE_LINES = 50 };

typedef struct {
    StarterSets *sets;
    const Graph *graph;
    bool set_a_line;
    int column; /* of a table's users, or -1 */
    EdgeLine cells;
    Indices users;
} Reader;

void starter_sets_free(StarterSets *sets) {
    for (size_t i = 0; i < sets->count; i++) {
        array_free(&sets->items[i].users);
        g_free(sets->items[i].label);
    }
    array_free(sets);
}

void starters_add(StarterSets *sets, NodeSet users, char *label) {
    StarterSet set = {.label = label};
    g_auto(Map) seen = {0};
    for (size_t i = 0; i < users.count; i++) {
        if (map_add(&seen, users.items[i], 0)) {
            array_push(&set.users, users.items[i]);
        }
    }
    array_push(sets, set);
}

static bool add_user(Reader *reader, Text cell, Error *error) {
    Text id;
    if (!edge_cell_id(cell, &id, error)) {
        return false;
    }
    Id user = names_find(&reader->graph->names, id);
    if (user == NO_ID) {
        return id.length == 0 || fail(error, "the graph has no user \"%.*s\"", TEXT_SHOWN(id));
    }
    array_push(&reader->users, user);
    return true;
}

static char separator_of(Text line) {
    const char *separator = ",;\t ";
    while (separator[1] && !memchr(line.bytes, *separator, line.length)) {
        separator++;
    }
    return *separator;
}

static bool is_user(const Reader *reader, Text name) {
    return names_find(&reader->graph->names, name) != NO_ID;
}

static bool read_line(Reader *reader, Text line, bool may_be_header, Error *error) {
    if (text_trim(line).length == 0 || is_user(reader, text_trim(line))) {
        return add_user(reader, line, error);
    }
    CsvRow row;
    if (!edge_line_split(&reader->cells, line, separator_of(line), &row, error)) {
        return false;
    }
    int named = may_be_header ? csv_find_column(row, "user user_id users id node starter") : -1;
    if (named >= 0 && !is_user(reader, row.cells[named])) {
        reader->column = named;
        return true;
    }
    for (size_t i = 0; i < row.count; i++) {
        bool wanted = reader->column < 0 || i == (size_t)reader->column;
        if (wanted && !add_user(reader, row.cells[i], error)) {
            return false;
        }
    }
    return true;
}

static void end_set(Reader *reader, char *label) {
    if (reader->users.count > 0) {
        starters_add(reader->sets, NODE_SET(reader->users), g_steal_pointer(&label));
    }
    reader->users.count = 0;
    g_free(label);
}

static void reader_free(Reader *reader) {
    edge_line_free(&reader->cells);
    array_free(&reader->users);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_free)

bool starters_from_list(StarterSets *sets, const Graph *graph, const char *list, Error *error) {
    g_auto(Reader) reader = {.sets = sets, .graph = graph, .column = -1};
    if (!read_line(&reader, text_of(list), false, error)) {
        return false;
    }
    if (reader.users.count == 0) {
        return fail_usage(error, "a list of users is empty");
    }
    end_set(&reader, g_strdup(list));
    return true;
}

static bool read_file(void *context, const WalkedFile *file, Error *error) {
    Reader *reader = context;
    Error title = {0}; /* what is wrong with the first lines, unless a header follows them */
    Text line;
    while (input_line(file->input, &line, error)) {
        bool at_top = !reader->set_a_line && reader->users.count == 0 && reader->column < 0;
        if (!read_line(reader, line, at_top, error)) {
            input_blame(file->input, error);
            title = failed(&title) ? title : *error;
            if (!at_top || input_line_number(file->input) >= TITLE_LINES) {
                break;
            }
            error->kind = ERROR_NONE;
        } else if (reader->column >= 0) {
            title.kind = ERROR_NONE;
        }
        if (reader->set_a_line) {
            end_set(reader, g_strdup_printf("line %zu", input_line_number(file->input)));
        }
    }
    if (failed(&title)) {
        *error = title;
    }
    return !failed(error);
}

bool starters_from_file(StarterSets *sets, const Graph *graph, const char *path,
                        const char *encoding, bool set_a_line, Error *error) {
    g_auto(Reader) reader = {.sets = sets, .graph = graph, .set_a_line = set_a_line, .column = -1};
    size_t before = sets->count;
    if (!walk_files(path, encoding, read_file, &reader, error)) {
        return false;
    }
    end_set(&reader, g_filename_display_name(path));
    return sets->count > before || fail(error, "%s: it names no users", path);
}

static bool check_size(const Graph *graph, uint32_t size, Error *error) {
    return size <= graph->flow.nodes ||
           fail(error, "cannot start from %u users: the graph has %u", size, graph->flow.nodes);
}

bool starters_from_top(StarterSets *sets, const Graph *graph, Centrality centrality,
                       const Indices *sizes, Error *error) {
    g_autofree Id *order = central_nodes(&graph->flow, centrality);
    for (size_t i = 0; i < sizes->count && check_size(graph, sizes->items[i], error); i++) {
        starters_add(sets, (NodeSet){order, sizes->items[i]},
                     g_strdup_printf("top %u by %s", sizes->items[i],
                                     centrality == BY_DEGREE ? "degree" : "PageRank"));
    }
    return !failed(error);
}

bool starters_by_chance(StarterSets *sets, const Graph *graph, uint64_t seed, const Indices *sizes,
                        Error *error) {
    Random random = random_stream(seed, STREAM_OF_STARTERS);
    g_autofree Id *order = shuffled_nodes(graph->flow.nodes, &random);
    for (size_t i = 0; i < sizes->count && check_size(graph, sizes->items[i], error); i++) {
        starters_add(sets, (NodeSet){order, sizes->items[i]},
                     g_strdup_printf("%u at random", sizes->items[i]));
    }
    return !failed(error);
}
