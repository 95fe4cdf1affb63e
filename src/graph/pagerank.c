#include "graph/pagerank.h"

#include "graph/igraph_lock.h"

static igraph_error_t rank_nodes(const igraph_t *graph, igraph_vector_t *ranks) {
#if IGRAPH_VERSION_MAJOR >= 1
    return igraph_pagerank(graph, NULL, ranks, NULL, PAGERANK_DAMPING, IGRAPH_DIRECTED,
                           igraph_vss_all(), IGRAPH_PAGERANK_ALGO_PRPACK, NULL);
#else
    return igraph_pagerank(graph, IGRAPH_PAGERANK_ALGO_PRPACK, ranks, NULL, igraph_vss_all(),
                           IGRAPH_DIRECTED, PAGERANK_DAMPING, NULL, NULL);
#endif
}

void pagerank(size_t nodes, const uint32_t *edges, size_t edge_count, double *ranks) {
    if (nodes == 0) {
        return;
    }
    lock_igraph();
    igraph_t graph;
    igraph_vector_t result;
    create_igraph(&graph, nodes, edges, edge_count);
    require_igraph(igraph_vector_init(&result, 0));
    require_igraph(rank_nodes(&graph, &result));
    igraph_vector_copy_to(&result, ranks);
    igraph_vector_destroy(&result);
    igraph_destroy(&graph);
    unlock_igraph();
}
