#include "graph/graph_writer.h"

#include <math.h>

#include "base/csv_writer.h"
#include "base/json_writer.h"
#include "base/notice.h"
#include "base/number.h"
#include "graph/centrality.h"

enum { FOLLOWERS, FOLLOWING, PAGERANK, TFF, MEASURES };

static const char *const measure_names[MEASURES] = {"followers", "following", "pagerank", "tff"};

static void add_csv_user(Buffer *out, Text user, const float *measures) {
    csv_add_text(out, user);
    csv_add_floats(out, measures, MEASURES);
    csv_end_row(out);
}

static void add_json_user(Buffer *out, Text user, const float *measures) {
    json_open_object(out, NULL);
    json_add_text(out, "user", user);
    for (size_t i = 0; i < MEASURES; i++) {
        json_add_short(out, measure_names[i], measures[i]);
    }
    json_close_line(out);
}

static void add_xml_attribute(Buffer *out, const char *name, Text value) {
    g_autofree char *escaped = g_markup_escape_text(value.bytes, (gssize)value.length);
    buffer_add_string(out, name);
    buffer_add_string(out, "=\"");
    buffer_add_string(out, escaped);
    buffer_add_string(out, "\"");
}

static void add_graphml_data(Buffer *out, const char *key, float value) {
    buffer_add_string(out, "<data key=\"");
    buffer_add_string(out, key);
    buffer_add_string(out, "\">");
    buffer_add_short(out, value);
    buffer_add_string(out, "</data>");
}

static void add_graphml_user(Buffer *out, Text user, const float *measures) {
    add_xml_attribute(out, "<node id", user);
    buffer_add_string(out, ">");
    for (size_t i = 0; i < MEASURES; i++) {
        add_graphml_data(out, measure_names[i], measures[i]);
    }
    buffer_add_string(out, "</node>\n");
}

static void add_graphml_head(Buffer *out, bool weighted) {
    buffer_add_string(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                           "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    for (size_t i = 0; i < MEASURES; i++) {
        buffer_printf(out, "<key id=\"%s\" for=\"node\" attr.name=\"%s\" attr.type=\"%s\"/>\n",
                      measure_names[i], measure_names[i], i < PAGERANK ? "long" : "double");
    }
    if (weighted) {
        buffer_add_string(
            out, "<key id=\"weight\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>\n");
    }
    buffer_add_string(out, "<graph edgedefault=\"directed\">\n");
}

typedef void (*EdgeWriter)(Buffer *out, Text source, Text target, const float *value);

static void add_graphml_edge(Buffer *out, Text source, Text target, const float *weight) {
    add_xml_attribute(out, "<edge source", source);
    add_xml_attribute(out, " target", target);
    buffer_add_string(out, ">");
    if (weight) {
        add_graphml_data(out, "weight", *weight);
    }
    buffer_add_string(out, "</edge>\n");
}

static void add_csv_edge(Buffer *out, Text source, Text target, const float *value) {
    csv_add_text(out, source);
    csv_add_text(out, target);
    csv_add_floats(out, value, 1);
    csv_end_row(out);
}

static bool write_edges(const Graph *graph, const float *values, EdgeWriter add, Output *output,
                        Error *error) {
    const Adjacency *flow = &graph->flow;
    for (Id node = 0; node < flow->nodes; node++) {
        for (uint32_t edge = flow->starts[node]; edge < flow->starts[node + 1]; edge++) {
            add(output_buffer(output), names_text(&graph->names, node),
                names_text(&graph->names, flow->targets[edge]), values ? &values[edge] : NULL);
        }
        if (!output_drain(output, error)) {
            return false;
        }
    }
    return true;
}

static bool write_users(const Graph *graph, const StatedCounts *stated, GraphFormat format,
                        Output *output, Error *error) {
    static void (*const add[])(Buffer *, Text, const float *) = {[GRAPH_CSV] = add_csv_user,
                                                                 [GRAPH_GRAPHML] = add_graphml_user,
                                                                 [GRAPH_JSON] = add_json_user};
    g_autofree uint32_t *following = adjacency_in_degrees(&graph->flow);
    g_autofree double *ranks = graph_pagerank(&graph->flow);
    for (Id node = 0; node < graph->flow.nodes; node++) {
        StatedCounts seen = {(float)adjacency_degree(&graph->flow, node), (float)following[node]};
        bool has_profile = stated && !isnan(stated[node].followers + stated[node].following);
        StatedCounts counts = has_profile ? stated[node] : seen;
        const float measures[MEASURES] = {seen.followers, seen.following, (float)ranks[node],
                                          (counts.followers + 1) / (counts.following + 1)};
        progress_step("Writing", node + 1, graph->flow.nodes);
        add[format](output_buffer(output), names_text(&graph->names, node), measures);
        if (!output_drain(output, error)) {
            return false;
        }
    }
    return true;
}

bool graph_write(const Graph *graph, const StatedCounts *stated, GraphFormat format, Output *output,
                 Error *error) {
    if (format == GRAPH_CSV) {
        buffer_add_string(output_buffer(output), "user,followers,following,pagerank,tff\n");
    }
    if (format != GRAPH_GRAPHML) {
        return write_users(graph, stated, format, output, error);
    }
    add_graphml_head(output_buffer(output), graph->weights != NULL);
    if (!write_users(graph, stated, format, output, error) ||
        !write_edges(graph, graph->weights, add_graphml_edge, output, error)) {
        return false;
    }
    buffer_add_string(output_buffer(output), "</graph>\n</graphml>\n");
    return true;
}

bool graph_write_edges(const Graph *graph, const float *values, Output *output, Error *error) {
    buffer_add_string(output_buffer(output), "source,target,p\n");
    return write_edges(graph, values, add_csv_edge, output, error);
}
