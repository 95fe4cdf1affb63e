/* Graphs and probabilities that come from DATA. */

#include "support/support.h"

/* u follows v and w. Story 1: v, w, u. Story 2: v, u. Story 3: v. Story 4: u, w. Story 5: w. */
static void write_tables(void) {
    write_file("data/follows.csv", "follower,followee\nu,v\nu,w\n");
    write_file("data/shares.csv", "story,user,time\n1,v,10\n1,w,11\n1,u,12\n1,u,13\n2,v,20\n"
                                  "2,u,25\n3,v,30\n4,u,40\n4,w,41\n5,w,50\n");
}

static void assert_edges(const char *data, const char *options, const char *expected) {
    g_autofree char *edges = output_of(
        "reshare simulate ic %s --runs 1 -o out --write-p - %s %s | sed 1d | LC_ALL=C sort", data,
        strstr(options, "--story") ? "" : "--from-top 1", options);
    ck_assert_str_eq(edges, expected);
}

static const char *const rules[][2] = {
    {"--p bernoulli --smoothing 0", "v,u,0.666667\nw,u,0.333333\n"},
    {"--p jaccard --smoothing 0", "v,u,0.5\nw,u,0.25\n"},
    {"--p partial-credit --smoothing 0", "v,u,0.5\nw,u,0.166667\n"},
    {"--p bernoulli --smoothing 0 --window 3s", "v,u,0.333333\nw,u,0.333333\n"},
    /* The overall rate is 3 / 6, so (2 + 1) / (3 + 2) and (1 + 1) / (3 + 2). */
    {"", "v,u,0.6\nw,u,0.4\n"},
    {"--smoothing 0 --story 1", "v,u,0.5\nw,u,0\n"},
    {"--p weighted", "v,u,0.5\nw,u,0.5\n"},
    {"--p 1 --ties inferred", "u,w,1\nv,u,1\nv,w,1\nw,u,1\n"},
};

START_TEST(each_rule_gives_what_it_does_on_paper) {
    write_tables();
    assert_edges("data", rules[_i][0], rules[_i][1]);
}
END_TEST

START_TEST(an_edge_learns_only_from_its_own_time_and_an_unfollow_removes_it) {
    write_tables();
    write_file("data/follows.csv", "follower,followee,time\nu,v,15\nu,w,1\n");
    write_file("data/unfollows.csv", "follower,followee,time\nu,w,45\n");
    assert_edges("data", "--smoothing 0", "v,u,0.5\n");
}
END_TEST

/* u shares after v in one of the two stories that v shares from the time 15 on. */
START_TEST(a_follow_counts_from_its_first_making_since_the_last_unfollow) {
    write_tables();
    write_file("data/follows.csv", "follower,followee,time\nu,v,1\nu,v,15\nu,v,99\n");
    write_file("data/unfollows.csv", "follower,followee,time\nu,v,14\n");
    assert_edges("data", "--smoothing 0", "v,u,0.5\n");
}
END_TEST

START_TEST(ties_follow_via_and_join_the_follows_on_request) {
    write_file("shares.csv", "story,user,time,via\ns,a,1,\ns,b,2,\ns,c,3,a\n");
    write_file("follows.csv", "follower,followee\nd,a\n");
    assert_edges("shares.csv", "--p 1", "a,b,1\na,c,1\n");
    assert_edges("shares.csv follows.csv", "--p 1", "a,d,1\n");
    assert_edges("shares.csv follows.csv", "--p 1 --ties both", "a,b,1\na,c,1\na,d,1\n");
    assert_refused("reshare graph shares.csv --ties follows", 1, "no follows");
    g_autofree char *piped = output_of("cat shares.csv | reshare graph -");
    assert_contains(piped, "\na,2,0,");
}
END_TEST

START_TEST(profiles_set_tff_and_the_least_in_degree) {
    write_file("data/follows.csv", "follower,followee\nb,a\nc,a\nd,a\n");
    write_file("data/users.csv", "user,followers,following\na,99,4\nb,0,10\nc,0,50\n");
    assert_edges("data", "", "a,b,0.1\na,c,0.02\na,d,0.1\n");
    g_autofree char *table = output_of("reshare graph data | cut -d, -f1-3,5");
    assert_contains(table, "\na,3,0,20\n");
    assert_contains(table, "\nd,0,1,0.5\n");
}
END_TEST

START_TEST(a_story_starts_from_its_first_sharers_and_shows_its_actual_size) {
    write_tables();
    g_autofree char *roots = output_of("reshare simulate ic data --story 1 --p 1 --json");
    assert_contains(roots, "\"starters\":[\"v\",\"w\"]");
    ck_assert_double_eq(number_at(roots, "actual"), 3);
    g_autofree char *first = output_of("reshare simulate ic data --story 1 --first 1 --p 1 --json");
    ck_assert_double_eq(number_at(first, "mean"), 2);
    assert_refused("reshare simulate ic data --story 9", 1, "story \"9\"");
}
END_TEST

/* Most of a crawl's followers have one known followee and never share. */
START_TEST(the_defaults_do_not_flood_a_crawl) {
    write_tables();
    must_run("seq 2000 | sed 's/$/,v/' >> data/follows.csv");
    g_autofree char *json =
        output_of("reshare simulate %s data --story 1 --json", _i ? "lt" : "ic");
    ck_assert_double_lt(number_at(json, "mean"), 6);
}
END_TEST

/* Only x, who shares story 9 alone, has a whole follower list. The overall rate is then 3 / 2006,
 * and would be 3 / 6 without that story. */
START_TEST(a_story_that_holds_the_only_follower_list_does_not_flood_it) {
    write_tables();
    must_run("seq 2000 | sed 's/$/,x/' >> data/follows.csv; echo 9,x,60 >> data/shares.csv");
    g_autofree char *json = output_of("reshare simulate ic data --story 9 --json");
    ck_assert_double_eq_tol(number_at(json, "mean"), 1 + 2000 * 3 / 2006.0,
                            4 * number_at(json, "stderr"));
}
END_TEST

/* Every edge into d has rivals, so plain counting gives each too much. */
START_TEST(em_recovers_planted_probabilities_from_traced_runs) {
    static const struct {
        const char *ends;
        double p;
    } planted[] = {{"s,a,", 0.7}, {"s,b,", 0.5}, {"s,c,", 0.6}, {"a,d,", 0.1},
                   {"b,d,", 0.6}, {"c,d,", 0.3}, {"d,b,", 0.4}, {"d,e,", 0.8}};
    g_autoptr(GString) graph = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(planted); i++) {
        g_string_append_printf(graph, "%s%g\n", planted[i].ends, planted[i].p);
    }
    write_file("graph.csv", graph->str);
    must_run("reshare simulate ic graph.csv --from s --trace runs.ndjson --trace-runs 10000");
    const char *learn = "reshare simulate ic runs.ndjson --from s -o out --write-p -";
    g_autofree char *learnt = output_of("%s --p em", learn);
    for (size_t i = 0; i < G_N_ELEMENTS(planted); i++) {
        double p = g_ascii_strtod(strstr(learnt, planted[i].ends) + 4, NULL);
        ck_assert_double_eq_tol(p, planted[i].p, 0.035);
    }
    g_autofree char *counted = output_of("%s --p bernoulli", learn);
    ck_assert_double_gt(g_ascii_strtod(strstr(counted, "a,d,") + 4, NULL), 0.4);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_rule_gives_what_it_does_on_paper, 0, G_N_ELEMENTS(rules));
    tcase_add_test(tests, an_edge_learns_only_from_its_own_time_and_an_unfollow_removes_it);
    tcase_add_test(tests, a_follow_counts_from_its_first_making_since_the_last_unfollow);
    tcase_add_test(tests, ties_follow_via_and_join_the_follows_on_request);
    tcase_add_test(tests, profiles_set_tff_and_the_least_in_degree);
    tcase_add_test(tests, a_story_starts_from_its_first_sharers_and_shows_its_actual_size);
    tcase_add_loop_test(tests, the_defaults_do_not_flood_a_crawl, 0, 2);
    tcase_add_test(tests, a_story_that_holds_the_only_follower_list_does_not_flood_it);
    tcase_add_test(tests, em_recovers_planted_probabilities_from_traced_runs);
}
