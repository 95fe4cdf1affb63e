#include "support/support.h"

#define VALUES " | tr -d '\"{}' | sed 's/[a-z]*://g'"

START_TEST(a_line_is_a_story_whose_root_shares_first) {
    assert_output("reshare convert " FIXTURES "cascades" VALUES,
                  "follow,2,1\nfollow,3,2\nfollow,1,3\n"
                  "share,1284967588,1,1\nshare,1284967588,2,1\nshare,1284967600,3,1\n"
                  "share,1284967700,4,1\nshare,1284970000,3,2\nshare,1284970060,1,2\n");
}
END_TEST

static const char *const edges[] = {"2,1\n",
                                    "follower,followee\r\n\"2\",\"1\"\r\n,\r\n",
                                    "sep=;\n2;1\n",
                                    "# who follows whom\n\n2\t1",
                                    "Some follows\n2 1\n2 2\n",
                                    "Weekly report,\n,\n2,1\n",
                                    "Follows\n\nfollowee,follower\n1,2\n",
                                    "```\n2,1\n```\n"};

START_TEST(every_spelling_of_an_edge_is_one_follow) {
    write_file("edges.txt", edges[_i]);
    assert_output("reshare convert edges.txt" VALUES, "follow,2,1\n");
}
END_TEST

START_TEST(a_broken_entry_is_skipped_but_a_broken_edge_is_an_error) {
    write_file("cascades.txt", "a 1,b,c 3,\n");
    assert_output("reshare convert cascades.txt" VALUES, "share,1,a,1\nshare,3,c,1\n");
    assert_refused("reshare convert cascades.txt --strict", 1, "line 1: \"b\" is not a user and");
    write_file("edges.txt", "1,2\n3\n");
    assert_refused("reshare convert edges.txt", 1, "edges.txt, line 2");
    write_file("edges.txt", "source,target\n1,2\n");
    assert_refused("reshare convert edges.txt", 1, "does not say who follows whom");
    write_file("edges.txt", "follower,followee,time\n1,2,1584207900\n");
    assert_refused("reshare convert edges.txt", 1, "further columns is named follows.csv");
    write_file("edges.txt", "#NAME?,2\n");
    assert_refused("reshare convert edges.txt", 1, "line 1: #NAME? is a spreadsheet's error");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_line_is_a_story_whose_root_shares_first);
    add_test_for_each(tests, every_spelling_of_an_edge_is_one_follow, edges);
    tcase_add_test(tests, a_broken_entry_is_skipped_but_a_broken_edge_is_an_error);
}
