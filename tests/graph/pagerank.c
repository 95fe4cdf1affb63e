#include "support/support.h"

#include "base/random.h"
#include "graph/flow_rank.h"
#include "graph/pagerank.h"

/* Each follower has a rank r, and the followee r + 2 * 0.85 r, so r = 1 / 4.7. */
START_TEST(rank_flows_to_the_followee) {
    const uint32_t edges[] = {0, 2, 1, 2};
    double ranks[3];
    pagerank(3, edges, 2, ranks);
    ck_assert_double_eq_tol(ranks[0], 1 / 4.7, 1e-9);
    ck_assert_double_eq_tol(ranks[1], 1 / 4.7, 1e-9);
    ck_assert_double_eq_tol(ranks[2], 2.7 / 4.7, 1e-9);
}
END_TEST

START_TEST(users_without_ties_rank_alike) {
    double ranks[4];
    pagerank(0, NULL, 0, ranks);
    pagerank(4, NULL, 0, ranks);
    for (size_t i = 0; i < 4; i++) {
        ck_assert_double_eq_tol(ranks[i], 0.25, 1e-12);
    }
}
END_TEST

/* Some users follow nobody, most have no follower, and a ring keeps what rank it gets. */
START_TEST(ranks_on_the_adjacency_are_those_of_igraph) {
    enum { NODES = 300, RING = 4, EDGES = 900 };
    Random random = random_stream(1, 0);
    g_auto(EdgeList) list = {0};
    for (Id i = 0; i < EDGES; i++) {
        Edge drawn = {random_below(&random, 60), 10 + random_below(&random, NODES - 10)};
        array_push(&list.edges, i < RING ? (Edge){i, (i + 1) % RING} : drawn);
    }
    g_auto(Graph) graph = {0};
    ck_assert(graph_connect(&graph, NODES, &list, false, &(Error){0}));
    uint32_t pairs[2 * EDGES];
    for (uint32_t edge = 0; edge < graph.flow.edges; edge++) {
        pairs[2 * edge] = graph.flow.targets[edge];
        pairs[2 * edge + 1] = adjacency_source(&graph.flow, edge);
    }
    double expected[NODES];
    pagerank(NODES, pairs, graph.flow.edges, expected);
    g_autofree double *ranks = flow_ranks(&graph.flow, 1e-11);
    for (size_t node = 0; node < NODES; node++) {
        ck_assert_double_eq_tol(ranks[node], expected[node], 1e-9);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, ranks_on_the_adjacency_are_those_of_igraph);
    tcase_add_test(tests, rank_flows_to_the_followee);
    tcase_add_test(tests, users_without_ties_rank_alike);
}
