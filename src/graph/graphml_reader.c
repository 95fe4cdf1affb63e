/* Reads GraphML through igraph. */

#include <math.h>
#include <stdio.h>

#include "base/edge_layout.h"
#include "graph/graph_file.h"
#include "graph/igraph_lock.h"

typedef struct {
    Input *input;
    Error *error;
} Stream;

static ssize_t read_stream(void *context, char *bytes, size_t room) {
    Stream *stream = context;
    Text unread;
    if (!input_peek(stream->input, 1, &unread, stream->error)) {
        return -1;
    }
    size_t count = MIN(room, unread.length);
    memcpy(bytes, unread.bytes, count);
    input_skip(stream->input, count);
    return (ssize_t)count;
}

static igraph_attribute_type_t type_of(const igraph_t *graph, igraph_attribute_elemtype_t owner,
                                       const char *attribute) {
    igraph_attribute_type_t type = IGRAPH_ATTRIBUTE_UNSPECIFIED;
    if (igraph_cattribute_has_attr(graph, owner, attribute)) {
#if IGRAPH_VERSION_MAJOR >= 1
        require_igraph(igraph_cattribute_table.get_type(graph, &type, owner, attribute));
#else
        require_igraph(igraph_cattribute_table.gettype(graph, &type, owner, attribute));
#endif
    }
    return type;
}

/* The attribute with users' ids. igraph numbers its nodes n0, n1... and keeps theirs in "name". */
static const char *id_attribute(const igraph_t *graph) {
    bool named = type_of(graph, IGRAPH_ATTRIBUTE_VERTEX, "name") == IGRAPH_ATTRIBUTE_STRING;
    bool has_ids = type_of(graph, IGRAPH_ATTRIBUTE_VERTEX, "id") == IGRAPH_ATTRIBUTE_STRING;
    if (named && (!has_ids || strcmp(VAS(graph, "id", 0), "n0") == 0)) {
        return "name";
    }
    return has_ids ? "id" : NULL;
}

static bool copy_nodes(const igraph_t *graph, Names *names, Error *error) {
    igraph_integer_t count = igraph_vcount(graph);
    const char *attribute = count > 0 ? id_attribute(graph) : NULL;
    if (count > 0 && !attribute) {
        return fail(error,
                    "its nodes have an attribute \"id\" that hides their own ids; rename it");
    }
    for (igraph_integer_t node = 0; node < count; node++) {
        /* igraph leaves the & of an XML attribute half decoded. */
        g_autoptr(GString) decoded = g_string_new(VAS(graph, attribute, node));
        g_string_replace(decoded, "&#38;", "&", 0);
        Text name = {decoded->str, decoded->len};
        if (name.length == 0) {
            return fail(error, "a node has no %s", attribute);
        }
        if (names_add(names, name) != node) {
            return fail(error, "two nodes have the %s %.*s", attribute, TEXT_SHOWN(name));
        }
    }
    return true;
}

static bool copy_weights(const igraph_t *graph, const char *attribute, const Names *names,
                         EdgeList *list, Error *error) {
    igraph_attribute_type_t type = type_of(graph, IGRAPH_ATTRIBUTE_EDGE, attribute);
    for (igraph_integer_t i = 0; i < igraph_ecount(graph); i++) {
        double weight = type == IGRAPH_ATTRIBUTE_NUMERIC ? EAN(graph, attribute, i) : NAN;
        if (type == IGRAPH_ATTRIBUTE_STRING &&
            !number_parse(text_of(EAS(graph, attribute, i)), &weight)) {
            weight = NAN;
        }
        if (isnan(weight)) {
            Edge edge = list->edges.items[i];
            return fail(error, "the edge from %.*s to %.*s has no number for its %s",
                        TEXT_SHOWN(names_text(names, edge.source)),
                        TEXT_SHOWN(names_text(names, edge.target)), attribute);
        }
        array_push(&list->weights, (float)weight);
    }
    return true;
}

static bool copy_edges(const igraph_t *graph, const Names *names, EdgeList *list, Error *error) {
    for (igraph_integer_t i = 0; i < igraph_ecount(graph); i++) {
        array_push(&list->edges, (Edge){(Id)IGRAPH_FROM(graph, i), (Id)IGRAPH_TO(graph, i)});
    }
    g_auto(GStrv) attributes = g_strsplit(WEIGHT_NAMES, " ", 0);
    for (char **attribute = attributes; *attribute; attribute++) {
        if (igraph_cattribute_has_attr(graph, IGRAPH_ATTRIBUTE_EDGE, *attribute)) {
            return copy_weights(graph, *attribute, names, list, error);
        }
    }
    return true;
}

bool graphml_read(Input *input, EdgeReading *reading, Names *names, EdgeList *list, Error *error) {
    Stream stream = {input, error};
    FILE *file = fopencookie(&stream, "r", (cookie_io_functions_t){.read = read_stream});
    lock_igraph();
    igraph_attribute_table_t *before = igraph_set_attribute_table(&igraph_cattribute_table);
    igraph_t graph;
    if (igraph_read_graph_graphml(&graph, file, 0) == IGRAPH_SUCCESS) {
        reading->undirected |= !igraph_is_directed(&graph);
        if (!copy_nodes(&graph, names, error) || !copy_edges(&graph, names, list, error)) {
            input_blame(input, error);
        }
        igraph_destroy(&graph);
    } else if (!failed(error)) {
        Text cause = text_trim(text_of(igraph_failure()));
        fail(error, "%s: cannot read it as GraphML: %.*s", input_name(input), (int)cause.length,
             cause.bytes);
    }
    igraph_set_attribute_table(before);
    unlock_igraph();
    fclose(file);
    return !failed(error);
}
