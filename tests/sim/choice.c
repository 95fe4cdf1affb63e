/* Choosing seeds, and users to remove. */

#include "support/support.h"

#include "base/random.h"
#include "sim/dominators.h"
#include "sim/reverse_sets.h"

/* From node 0, IC reaches node 3 with 1 - (1 - 0.5 * 0.3) (1 - 0.4 * 0.6) = 0.354, and LT with
 * 0.5 * 0.3 + 0.4 * 0.6 = 0.39. */
START_TEST(reverse_sets_estimate_the_spread) {
    enum { SETS = 200000 };
    Adjacency diamond = {4, 4, (uint32_t[]){0, 2, 3, 4, 4}, (Id[4 + EDGE_PADDING]){1, 2, 3, 3}};
    Diffusion diffusion = {_i, &diamond, (float[]){0.5F, 0.4F, 0.3F, 0.6F}};
    g_autoptr(ReverseSampler) sampler = reverse_sampler_new(&diffusion, 1);
    uint64_t hits = reverse_sets_count_hits(sampler, 0, SETS, (NodeSet){&(Id){0}, 1});
    double spread = 1.9 + (_i == DIFFUSION_IC ? 0.354 : 0.39);
    ck_assert_double_eq_tol((double)hits / SETS, spread / 4, 4 * sqrt(0.25 / SETS));
    g_auto(ReverseSets) sets = {0};
    reverse_sets_draw(sampler, 1000, SETS, &sets);
    reverse_sets_draw(sampler, 0, 1000, &sets);
    hits = 0;
    for (size_t i = 0; i < sets.members.count; i++) {
        hits += sets.members.items[i] == 0;
    }
    ck_assert_uint_eq(sets.sizes.count, SETS);
    ck_assert_double_eq_tol((double)hits / SETS, spread / 4, 4 * sqrt(0.25 / SETS));
}
END_TEST

enum { NODES = 14, DEGREE = 2 };

static int count_reached(const Id *targets, unsigned removed) {
    unsigned reached = 1;
    for (int round = 0; round < NODES; round++) {
        for (int edge = 0; edge < NODES * DEGREE; edge++) {
            reached |= (reached >> edge / DEGREE & 1) << targets[edge] & ~removed;
        }
    }
    return __builtin_popcount(reached);
}

START_TEST(dominators_count_what_removing_each_node_would_save) {
    g_auto(Dominators) scratch = {0};
    Random random = random_stream(1, 0);
    for (int trial = 0; trial < 500; trial++) {
        uint32_t starts[NODES + 1] = {0};
        Id targets[NODES * DEGREE];
        Id labels[NODES];
        for (uint32_t edge = 0; edge < NODES * DEGREE; edge++) {
            targets[edge] = random_below(&random, NODES);
            starts[edge / DEGREE + 1] = edge + 1;
            labels[edge / DEGREE] = edge / DEGREE;
        }
        uint32_t counts[NODES];
        count_dominated(&scratch, &(Adjacency){NODES, NODES * DEGREE, starts, targets}, labels,
                        (bool[NODES]){[1] = true}, counts);
        for (int node = 1; node < NODES; node++) {
            ck_assert_int_eq(counts[node],
                             count_reached(targets, 2) - count_reached(targets, 2 | 1U << node));
        }
    }
}
END_TEST

/* a and b share 20 followers, and c has 12 others. Alone, c reaches 13 and a 11. Together a and b
 * reach 2 + 20 (1 - 0.5 * 0.6) in IC, and 2 + 20 (0.5 + 0.4) in LT. */
START_TEST(seeds_avoid_overlap_where_degree_does_not) {
    must_run("(seq 20 | sed 's/.*/a & 0.5\\nb & 0.4/'; seq 21 32 | sed 's/.*/c & 1/') > graph.txt");
    g_autofree char *json = output_of("reshare seeds %s graph.txt -k 2 --json", _i ? "lt" : "ic");
    assert_contains(json, "\"method\":\"greedy\",\"users\":[\"c\",\"a\"]");
    ck_assert_double_eq_tol(number_at(json, "mean"), 24, 4 * number_at(json, "stderr"));
    ck_assert_double_eq_tol(number_at(json, "degree.mean"), _i ? 20 : 16,
                            4 * number_at(json, "degree.stderr"));
    ck_assert_double_ge(number_at(json, "guarantee"), 0.622);
}
END_TEST

START_TEST(every_user_can_be_a_seed_but_no_more) {
    write_file("graph.txt", "a b\nb c\n");
    g_autofree char *text = output_of("reshare seeds ic graph.txt -k 3");
    assert_contains(text, "Seeds     a,b,c\n");
    assert_refused("reshare seeds ic graph.txt -k 4", 1, "the graph has 3");
    assert_refused("reshare seeds ic graph.txt", 2, "-k");
    assert_refused("reshare contain ic graph.txt --from a -k 3", 1, "2 besides the starters");
}
END_TEST

/* The hubs x and y stand in for each other before 20 users. The gate alone leads to a chain of 5.
 */
static void write_gate(void) {
    must_run("(printf 's x\\ns y\\ns gate\\ngate c1\\nc1 c2\\nc2 c3\\nc3 c4\\nc4 c5\\n';"
             "seq 20 | sed 's/.*/x &\\ny &/') > graph.txt");
}

START_TEST(contain_removes_the_bottleneck_and_not_the_hub) {
    write_gate();
    g_autofree char *json = output_of("reshare contain ic graph.txt --from s -k 1 --p 1 --json");
    assert_contains(json, "\"users\":[\"gate\"],\"mean\":23,");
    ck_assert_double_eq(number_at(json, "mean_before"), 29);
    ck_assert_double_eq(number_at(json, "degree.mean"), 28);
}
END_TEST

START_TEST(contain_seals_the_starters_off_if_it_can) {
    write_gate();
    g_autofree char *json =
        output_of("reshare contain %s graph.txt --from s -k 3 --json", _i ? "lt" : "ic --p 1");
    ck_assert_double_eq(number_at(json, "greedy.mean"), 1);
}
END_TEST

/* The three choices overlap, and are walked together. */
START_TEST(a_choice_spreads_as_it_does_when_simulated_alone) {
    must_run("seq 900 | awk '{print $1 * $1 %% 101, $1 * 7 %% 307}' > graph.txt");
    const char *model = _i ? "lt" : "ic", *rest = "graph.txt --undirected --runs 300 --json";
    g_autofree char *json = output_of("reshare seeds %s %s -k 20", model, rest);
    g_autofree char *alone = output_of("reshare simulate %s %s --from-top 20", model, rest);
    ck_assert_double_eq(number_at(json, "degree.mean"), number_at(alone, "mean"));
    ck_assert_double_ne(number_at(json, "greedy.mean"), number_at(alone, "mean"));
}
END_TEST

START_TEST(threads_change_no_choice) {
    static const char *const commands[] = {"seeds ic", "seeds lt",
                                           "contain ic --from-top 3 --samples 2000"};
    must_run("seq 900 | awk '{print $1 * $1 %% 101, $1 * 7 %% 307}' > graph.txt");
    const char *rest = "graph.txt --undirected -k 8 --runs 500";
    g_autofree char *one = output_of("reshare %s %s --threads 1", commands[_i], rest);
    g_autofree char *three = output_of("reshare %s %s --threads 3", commands[_i], rest);
    ck_assert_str_eq(one, three);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, reverse_sets_estimate_the_spread, 0, 2);
    tcase_add_test(tests, dominators_count_what_removing_each_node_would_save);
    tcase_add_loop_test(tests, seeds_avoid_overlap_where_degree_does_not, 0, 2);
    tcase_add_test(tests, every_user_can_be_a_seed_but_no_more);
    tcase_add_test(tests, contain_removes_the_bottleneck_and_not_the_hub);
    tcase_add_loop_test(tests, contain_seals_the_starters_off_if_it_can, 0, 2);
    tcase_add_loop_test(tests, a_choice_spreads_as_it_does_when_simulated_alone, 0, 2);
    tcase_add_loop_test(tests, threads_change_no_choice, 0, 3);
}
