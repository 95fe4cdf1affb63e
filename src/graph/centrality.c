#include "graph/centrality.h"

#include "base/order.h"
#include "graph/flow_rank.h"

/* A table shows ranks to six digits, and an order needs fewer. */
static const double TABLE_TOLERANCE = 1e-11, ORDER_TOLERANCE = 1e-6;

double *graph_pagerank(const Adjacency *flow) {
    return flow_ranks(flow, TABLE_TOLERANCE);
}

Id *central_nodes(const Adjacency *flow, Centrality centrality) {
    g_autofree double *ranks = centrality == BY_PAGERANK ? flow_ranks(flow, ORDER_TOLERANCE) : NULL;
    g_autofree float *keys = g_new(float, flow->nodes + 1);
    for (Id node = 0; node < flow->nodes; node++) {
        keys[node] = ranks ? -(float)ranks[node] : -(float)adjacency_degree(flow, node);
    }
    g_clear_pointer(&ranks, g_free);
    return sorted_order(keys, flow->nodes);
}

Id *shuffled_nodes(uint32_t nodes, Random *random) {
    Id *order = g_new(Id, nodes + 1);
    for (Id node = 0; node < nodes; node++) {
        order[node] = node;
    }
    random_choose(random, order, nodes, nodes);
    return order;
}
