/* A graph that no longer changes, as 32-bit adjacency arrays. An edge points the way that news
 * flows: from a followee to a follower. */
#pragma once

#include "base/error.h"
#include "base/names.h"

/* Vector code may read this many items past the end of an array with an item for each edge. */
enum { EDGE_PADDING = 16 };

#define EDGE_LIMIT ((size_t)INT32_MAX)

/* The edges of node v are those from starts[v] up to starts[v + 1]. */
typedef struct {
    uint32_t nodes, edges;
    uint32_t *starts;
    Id *targets;
} Adjacency;

static inline uint32_t adjacency_degree(const Adjacency *adjacency, Id node) {
    return adjacency->starts[node + 1] - adjacency->starts[node];
}

/* The node that `edge` leaves, in O(log nodes). */
Id adjacency_source(const Adjacency *adjacency, uint32_t edge);

/* The number of edges into each node. The caller frees the result. */
uint32_t *adjacency_in_degrees(const Adjacency *adjacency);

/* The same edges turned around, with a node for each of `targets`. Unless `values` is NULL,
 * `*turned_values` gets them in the new order, for the caller to free. */
Adjacency adjacency_reverse(const Adjacency *adjacency, uint32_t targets, const float *values,
                            float **turned_values);

void adjacency_free(Adjacency *adjacency);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Adjacency, adjacency_free)

/* Starts as {0}. Fill `names`, and call graph_connect(). */
typedef struct {
    Names names;
    Adjacency flow;
    float *weights;  /* for each edge; NULL if the input had none */
    uint32_t *since; /* for each edge, the least that the input gave it; NULL if it gave none */
    uint32_t loops, repeats;       /* edges left out */
    Id clash_source, clash_target; /* an edge that was given two weights, if `weights_clash` */
    bool weights_clash;
} Graph;

typedef struct {
    Id source, target;
} Edge;

/* Edges as they were read. Starts as {0}. */
typedef struct {
    ARRAY(Edge) edges;
    Floats weights; /* empty, or one for each edge */
    Indices since;  /* the same: when each was made, on any scale */
} EdgeList;

void edge_list_free(EdgeList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EdgeList, edge_list_free)

/* Builds the adjacency in O(nodes + edges), without loops or repeats. `both_ways` adds the reverse
 * of each edge whose reverse is not in the list. Fails past EDGE_LIMIT. */
bool graph_connect(Graph *graph, uint32_t nodes, const EdgeList *list, bool both_ways,
                   Error *error);

void graph_free(Graph *graph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graph, graph_free)

/* Puts "the edge from A to B: " before the message. Always false. */
bool graph_blame_edge(const Graph *graph, Id source, Id target, Error *error);
