#include "support/support.h"

#include "base/random.h"
#include "graph/follower_graph.h"

enum { USERS = 120, STEPS = 40000 };

static void assert_same(const FollowerGraph *graph, bool follows[USERS][USERS]) {
    for (Id user = 0; user < USERS; user++) {
        uint32_t listed = 0, expected = 0;
        Neighbours followees = neighbours_of(graph, user, SIDE_FOLLOWEES);
        for (Id followee; neighbours_next(&followees, &followee); listed++) {
            ck_assert(follows[user][followee]);
        }
        for (Id other = 0; other < USERS; other++) {
            expected += follows[user][other];
        }
        ck_assert_uint_eq(listed, expected);
        ck_assert_uint_eq(follower_graph_degree(graph, user, SIDE_FOLLOWEES), expected);
    }
}

/* User n picks among the n users before them, so lists of every length grow, shrink and regrow. */
START_TEST(follows_and_unfollows_match_a_plain_matrix) {
    bool follows[USERS][USERS] = {0};
    g_auto(FollowerGraph) graph = {0};
    Random random = random_stream(1, (uint64_t)_i);
    size_t disagreements = 0;
    for (size_t step = 0; step < STEPS; step++) {
        Id follower = 1 + (Id)random_below(&random, USERS - 1);
        Id followee = (Id)random_below(&random, follower);
        bool adding = random_below(&random, 4) <= (uint64_t)_i;
        bool changed =
            (adding ? follower_graph_add : follower_graph_remove)(&graph, follower, followee);
        disagreements += changed != (follows[follower][followee] != adding);
        follows[follower][followee] = adding;
    }
    ck_assert_uint_eq(disagreements, 0);
    assert_same(&graph, follows);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, follows_and_unfollows_match_a_plain_matrix, 0, 3);
}
