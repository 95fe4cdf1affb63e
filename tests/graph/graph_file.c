#include "support/support.h"

/* The edges and weights that a file gives, as --write-p writes them, in sorted lines. */
static char *edges_of(const char *contents, const char *options) {
    write_file("graph.txt", contents);
    return output_of("reshare simulate ic graph.txt --from-top 1 --runs 1 -o out --write-p - %s "
                     "--quiet | sed 1d | LC_ALL=C sort",
                     options);
}

#define GRAPHML(attributes, body)                                                                  \
    "<?xml version=\"1.0\"?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">"           \
    "<key id=\"w\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>"                       \
    "<key id=\"n\" for=\"node\" attr.name=\"name\" attr.type=\"string\"/>"                         \
    "<graph " attributes ">" body "</graph></graphml>"
#define EDGE(source, target, weight)                                                               \
    "<edge source=\"" source "\" target=\"" target "\"><data key=\"w\">" weight "</data></edge>"
#define NAMED(id, name) "<node id=\"" id "\"><data key=\"n\">" name "</data></node>"

static const char *const spellings[] = {
    "1 2 0.5\n2 30 0.25\n1 30 0.75\n",
    "# Directed graph\n# FromNodeId\tToNodeId\n1\t2\t0.5\n2\t30\t0.25\n1\t30\t0.75",
    "% konect\r\n1 2 0.5\r\n\r\n2 30 0.25\r\n1 30 0.75\r\n",
    "1 2 0.5\r2 30 .25\r1 30 7.5e-1\r",
    "  1   2 \t0.5  # first\n2 30 0.25 \n1 30 0.75\n",
    "\uFEFF1,2,0.5\n2, 30, 0.25,\n\"1\",\"30\",\"0.75\"\n,,\n",
    "sep=;\nfrom;to;chance\n1;2;0.5\n2;30;0.25\n1;30;0.75\n",
    "1;2;0,5\n2;30;0,25\n1;30;0,75\n",
    "1 2 0,5\n2 30 0,25\n1 30 0,75\n",
    "1|2|50%\n2|30|25%\n1|30|75%\n",
    "1.0,2.0,0.5\n2.0,30.0,0.25\n1,30,0.75\n",
    "1 2 {'weight': 0.5}\n2 30 {'a': 'b', 'weight': np.float64(0.25)}\n1 30 {\"weight\": 0.75}\n",
    "1,2,{'weight': 0.5, 'a': 1}\n2,30,{'weight': 0.25}\n1,30,{'weight': 0.75}\n",
    "My graph\n\nSource,Target,Weight\n1,2,0.5\nSource,Target,Weight\n2,30,0.25\n1,30,0.75\n",
    ",weight,target,source,kind\n0,0.5,2,1,x\n1,0.25,30,2,y\n2,0.75,30,1,z\n",
    "target,source,p\n2,1,0.5\n30,2,0.25\n30,1,0.75\n",
    "follower,followee,p\n2,1,0.5\n30,2,0.25\n30,1,0.75\n",
    "followee follower p\n1 2 0.5\n2 30 0.25\n1 30 0.75\n",
    "speaker,listener,strength\n1,2,0.5\n2,30,0.25\n1,30,0.75\n",
    "Who tells whom,,\n,,\n1,2,0.5\n2,30,0.25\n1,30,0.75\n",
    "Network\nspeaker listener strength\n1 2 0.5\n2 30 0.25\n1 30 0.75\n",
    "1 2 0.5\n2 2 0.1\n2 30 0.25\n1 2 0.5\n1 30 0.75\n",
    GRAPHML("edgedefault=\"directed\"",
            "<node id=\"1\"/><node id=\"2\"/><node id=\"30\"/>" EDGE("1", "2", "0.5")
                EDGE("2", "30", "0.25") EDGE("1", "30", "0.75")),
    GRAPHML("edgedefault=\"directed\"",
            NAMED("n0", "1") NAMED("n1", "2") NAMED("n2", "30") EDGE("n0", "n1", "0.5")
                EDGE("n1", "n2", "0.25") EDGE("n0", "n2", "0.75")),
};

START_TEST(every_spelling_gives_the_same_graph) {
    g_autofree char *edges = edges_of(spellings[_i], "");
    ck_assert_str_eq(edges, "1,2,0.5\n1,30,0.75\n2,30,0.25\n");
}
END_TEST

static const struct {
    const char *contents, *options, *edges;
} readings[] = {
    {"a b\nc b\n", "", "a,b,0.5\nc,b,0.5\n"},
    {"a b {}\nc b {}\n", "--edges follows", "b,a,1\nb,c,1\n"},
    {"a b 0.1\nb a 0.2\nb c 0.3\n", "--undirected", "a,b,0.1\nb,a,0.2\nb,c,0.3\nc,b,0.3\n"},
    {"follower,followee,time\n1,2,1500000000\n3,2,1500000001\n", "", "2,1,1\n2,3,1\n"},
    {"7 1\n007 1\n7 01\n", "--p 1", "007,1,1\n7,01,1\n7,1,1\n"},
    {"1 2\n9007199254740993 1\n9007199254740992 1\n99999999999999999999999 1\n", "--p 1",
     "1,2,1\n9007199254740992,1,1\n9007199254740993,1,1\n99999999999999999999999,1,1\n"},
    {"Ann Lee,Bo Li\nBo Li,\"Cy, Jr\"\n", "", "Ann Lee,Bo Li,1\nBo Li,\"Cy, Jr\",1\n"},
    {"Ann Lee\tBo Li\nBo Li\tZoë\n", "", "Ann Lee,Bo Li,1\nBo Li,Zoë,1\n"},
    {"'=a,@b\n", "", "'=a,'@b,1\n"},
    {"1 2 1500000000\n1 2 1500000001\n", "--p 0.1", "1,2,0.1\n"},
    {GRAPHML("edgedefault=\"undirected\"",
             "<node id=\"a\"/><node id=\"b\"/>" EDGE("a", "b", "0.5")),
     "", "a,b,0.5\nb,a,0.5\n"},
};

START_TEST(ids_stay_as_written_and_edges_point_as_asked) {
    g_autofree char *edges = edges_of(readings[_i].contents, readings[_i].options);
    ck_assert_str_eq(edges, readings[_i].edges);
}
END_TEST

static const char *const faults[][2] = {
    {"", "there are no edges"},
    {"1 2\n2 3\n3 4\n5\n", "graph.txt, line 4: an edge needs two ids"},
    {"1 2 0.5\n2 3 0.5\n3 4\n", "line 3: this edge has no weight"},
    {"1 2\n2 3\n3 4 0.5\n", "line 3: this edge has a weight"},
    {"1 2 0.5\n2 3 heavy\n", "line 2: the weight: \"heavy\" is not a number"},
    {"target,weight\nb,0.5\n", "both a source and a target"},
    {"1 2 3 4\n", "line 1: the line has 4 cells"},
    {"1,2\n9.06e+17,2\n", "line 2: the id 9.06e+17 has lost digits"},
    {"1,2\n#NAME?,2\n", "line 2: #NAME? is a spreadsheet's error"},
    {"a,b\n\"c,d\n", "line 2: a quotation mark"},
    {"a b\nc \xE9t\xE9\n", "--encoding"},
    {"a b 1.5\n", "the edge from a to b: its weight 1.5 is too large"},
    {"a b -1\n", "negative"},
    {"a b 0.1\na b 0.2\n", "the edge from a to b: it is listed twice"},
    {"%%MatrixMarket matrix coordinate\n3 3 1\n1 2\n", "Matrix Market"},
    {"<?xml version=\"1.0\"?><graphml><graph", "cannot read it as GraphML"},
};

START_TEST(a_fault_is_named) {
    write_file("graph.txt", faults[_i][0]);
    assert_refused("reshare simulate ic graph.txt --from-top 1", 1, faults[_i][1]);
}
END_TEST

START_TEST(a_large_file_reads_whole_from_a_pipe_or_an_archive) {
    must_run("seq 40000 | awk '{print $1, $1 + 1}' > path.txt && gzip -k path.txt && "
             "tar cf path.tar path.txt");
    static const char *const ways[] = {"path.txt", "path.txt.gz", "path.tar", "-"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *json =
            output_of("cat path.txt | reshare simulate ic %s --from 1 --runs 2 --json", ways[i]);
        ck_assert_double_eq(number_at(json, "edges"), 40000);
        ck_assert_double_eq(number_at(json, "mean"), 40001);
    }
    must_run("echo oops >> path.txt");
    assert_refused("reshare graph path.txt", 1, "line 40001");
}
END_TEST

/* The ranks are 1 / 4.7 and 2.7 / 4.7, as in the test of PageRank. */
START_TEST(graph_lists_each_user_and_its_graphml_reads_back) {
    write_file("follows.csv", "follower,followee\nann,<c&y>\n=bo,<c&y>\n");
    static const char expected[] = "user,followers,following,pagerank,tff\n"
                                   "ann,0,1,0.212766,0.5\n"
                                   "<c&y>,2,0,0.574468,3\n"
                                   "'=bo,0,1,0.212766,0.5\n";
    g_autofree char *table = output_of("reshare graph follows.csv");
    ck_assert_str_eq(table, expected);
    g_autofree char *again =
        output_of("reshare graph follows.csv -o out.graphml && reshare graph out.graphml");
    ck_assert_str_eq(again, expected);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_spelling_gives_the_same_graph, 0, G_N_ELEMENTS(spellings));
    tcase_add_loop_test(tests, ids_stay_as_written_and_edges_point_as_asked, 0,
                        G_N_ELEMENTS(readings));
    tcase_add_loop_test(tests, a_fault_is_named, 0, G_N_ELEMENTS(faults));
    tcase_add_test(tests, a_large_file_reads_whole_from_a_pipe_or_an_archive);
    tcase_add_test(tests, graph_lists_each_user_and_its_graphml_reads_back);
}
