#include "graph/graph.h"

#include "base/notice.h"
#include "base/order.h"

enum { EDGES_PER_REPORT = 1 << 20 };

Id adjacency_source(const Adjacency *adjacency, uint32_t edge) {
    return (Id)count_while(node, adjacency->nodes, adjacency->starts[node + 1] <= edge);
}

static uint32_t *count_targets(const Adjacency *adjacency, uint32_t targets) {
    uint32_t *degrees = g_new0(uint32_t, targets + 1);
    for (uint32_t edge = 0; edge < adjacency->edges; edge++) {
        degrees[adjacency->targets[edge]]++;
    }
    return degrees;
}

uint32_t *adjacency_in_degrees(const Adjacency *adjacency) {
    return count_targets(adjacency, adjacency->nodes);
}

/* An adjacency with room for edges of the given degrees. Each degree becomes the place of its
 * node's first edge, to serve as a cursor. */
static Adjacency make_room(uint32_t nodes, uint32_t *degrees) {
    Adjacency adjacency = {.nodes = nodes, .starts = g_new(uint32_t, nodes + 1)};
    for (Id node = 0; node < nodes; node++) {
        adjacency.starts[node] = adjacency.edges;
        adjacency.edges += degrees[node];
        degrees[node] = adjacency.starts[node];
    }
    adjacency.starts[nodes] = adjacency.edges;
    adjacency.targets = g_new0(Id, (size_t)adjacency.edges + EDGE_PADDING);
    return adjacency;
}

Adjacency adjacency_reverse(const Adjacency *adjacency, uint32_t targets, const float *values,
                            float **turned_values) {
    g_autofree uint32_t *cursors = count_targets(adjacency, targets);
    Adjacency reverse = make_room(targets, cursors);
    if (values) {
        *turned_values = g_new(float, adjacency->edges + 1);
    }
    for (Id node = 0; node < adjacency->nodes; node++) {
        for (uint32_t edge = adjacency->starts[node]; edge < adjacency->starts[node + 1]; edge++) {
            uint32_t place = cursors[adjacency->targets[edge]]++;
            reverse.targets[place] = node;
            if (values) {
                (*turned_values)[place] = values[edge];
            }
        }
        progress_step("Indexing", node + 1, adjacency->nodes);
    }
    return reverse;
}

void adjacency_free(Adjacency *adjacency) {
    g_free(adjacency->starts);
    g_free(adjacency->targets);
    *adjacency = (Adjacency){0};
}

void edge_list_free(EdgeList *list) {
    array_free(&list->edges);
    array_free(&list->weights);
    array_free(&list->since);
}

static void place_edges(Graph *graph, const EdgeList *list, bool turned, uint32_t *cursors) {
    for (size_t i = 0; i < list->edges.count; i++) {
        if (i % EDGES_PER_REPORT == 0) {
            progress("Building the graph", i, list->edges.count);
        }
        Edge edge = list->edges.items[i];
        uint32_t place = cursors[turned ? edge.target : edge.source]++;
        graph->flow.targets[place] = turned ? edge.source : edge.target;
        if (graph->weights) {
            graph->weights[place] = list->weights.items[i];
        }
        if (graph->since) {
            graph->since[place] = list->since.items[i];
        }
    }
}

static void note_left_out(Graph *graph, Id source, uint32_t edge, uint32_t earlier) {
    Id target = graph->flow.targets[edge];
    if (source == target) {
        graph->loops++;
        return;
    }
    graph->repeats++;
    if (graph->weights && graph->weights[edge] != graph->weights[earlier]) {
        graph->weights_clash = true;
        graph->clash_source = source;
        graph->clash_target = target;
    }
}

static void move_edge(Graph *graph, uint32_t from, uint32_t to) {
    graph->flow.targets[to] = graph->flow.targets[from];
    if (graph->weights) {
        graph->weights[to] = graph->weights[from];
    }
    if (graph->since) {
        graph->since[to] = graph->since[from];
    }
}

/* A node's edges before `listed_ends` were in the list; the others are added reverses. */
static void drop_repeats(Graph *graph, const uint32_t *listed_ends) {
    Adjacency *flow = &graph->flow;
    g_autofree uint32_t *ends = g_new0(uint32_t, flow->nodes + 1); /* of the last edge to a node */
    uint32_t kept = 0;
    for (Id node = 0; node < flow->nodes; node++) {
        uint32_t edge = flow->starts[node];
        uint32_t first = kept;
        progress_step("Finding repeated edges", node + 1, flow->nodes);
        flow->starts[node] = first;
        for (uint32_t end = flow->starts[node + 1]; edge < end; edge++) {
            Id target = flow->targets[edge];
            if (target != node && ends[target] <= first) {
                move_edge(graph, edge, kept++);
                ends[target] = kept;
                continue;
            }
            if (edge < listed_ends[node]) {
                note_left_out(graph, node, edge, ends[target] - 1);
            }
            if (graph->since && target != node) {
                uint32_t *since = &graph->since[ends[target] - 1];
                *since = MIN(*since, graph->since[edge]);
            }
        }
    }
    flow->starts[flow->nodes] = flow->edges = kept;
}

bool graph_connect(Graph *graph, uint32_t nodes, const EdgeList *list, bool both_ways,
                   Error *error) {
    if (list->edges.count > EDGE_LIMIT / (both_ways ? 2 : 1)) {
        return fail(error, "the graph has more than the limit of %zu edges", EDGE_LIMIT);
    }
    g_autofree uint32_t *cursors = g_new0(uint32_t, nodes + 1);
    for (size_t i = 0; i < list->edges.count; i++) {
        cursors[list->edges.items[i].source]++;
        if (both_ways) {
            cursors[list->edges.items[i].target]++;
        }
    }
    graph->flow = make_room(nodes, cursors);
    graph->weights = list->weights.count ? g_new0(float, graph->flow.edges) : NULL;
    graph->since = list->since.count ? g_new0(uint32_t, graph->flow.edges) : NULL;
    place_edges(graph, list, false, cursors);
    g_autofree uint32_t *listed_ends =
        both_ways ? g_memdup2(cursors, (nodes + 1) * sizeof *cursors) : NULL;
    if (both_ways) {
        place_edges(graph, list, true, cursors);
    }
    drop_repeats(graph, both_ways ? listed_ends : cursors);
    return true;
}

void graph_free(Graph *graph) {
    names_free(&graph->names);
    adjacency_free(&graph->flow);
    g_free(graph->weights);
    g_free(graph->since);
    *graph = (Graph){0};
}

bool graph_blame_edge(const Graph *graph, Id source, Id target, Error *error) {
    return fail_at(error, "the edge from %.*s to %.*s",
                   TEXT_SHOWN(names_text(&graph->names, source)),
                   TEXT_SHOWN(names_text(&graph->names, target)));
}
