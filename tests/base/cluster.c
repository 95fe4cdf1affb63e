#include "support/support.h"

#include "base/random.h"

/* Open MPI keeps memory to its end, which the leak checker would report. */
#define MPIRUN                                                                                     \
    "ASAN_OPTIONS=detect_leaks=0 mpirun --allow-run-as-root --oversubscribe --mca pml ob1 "        \
    "--mca btl self,vader -n 3 '" RESHARE_PROGRAM "' "

static void write_inputs(void) {
    Random random = random_stream(1, 0);
    g_autoptr(GString) edges = g_string_new("");
    g_autoptr(GString) table = g_string_new("x,y,days,died\n");
    for (int i = 0; i < 600; i++) {
        uint32_t x = random_below(&random, 100), y = random_below(&random, 100);
        g_string_append_printf(edges, "%u %u\n", x, y);
        g_string_append_printf(table, "%u,%u,%u,%d\n", x, y, random_below(&random, x + 5), y > 30);
    }
    write_file("edges.txt", edges->str);
    write_file("table.csv", table->str);
    must_run("reshare generate -o data --users 100 --stories 30 --layout tables");
}

static const char *const COMMANDS[] = {
    "simulate ic edges.txt --from 1,2 --runs 1100 --precision 0.1% --per-run --reach /dev/stdout",
    "simulate seir edges.txt --from 1 --p 0.3 --runs 2 --svg /dev/stdout --csv",
    "seeds ic edges.txt -k 4",
    "fit table.csv --time days --event died --trees 2 -o -",
    "fit table.csv --label died -o -",
    "evaluate data --split story --trees 4 --predictions /dev/stdout --json",
    "evaluate data --learners gbt --trees 4 --ablate --importance --json",
};

START_TEST(three_ranks_give_the_bytes_of_one_process) {
    write_inputs();
    must_run("reshare %s --threads 1 | cat > one && test -s one", COMMANDS[_i]);
    must_run(MPIRUN "%s | cat > three", COMMANDS[_i]);
    must_run("cmp one three");
}
END_TEST

START_TEST(a_rank_that_fails_alone_ends_the_job) {
    write_inputs();
    assert_refused(MPIRUN "seeds ic - -k 2 < edges.txt", 1, "only the first gets standard input");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, three_ranks_give_the_bytes_of_one_process, 0,
                        G_N_ELEMENTS(COMMANDS));
    tcase_add_test(tests, a_rank_that_fails_alone_ends_the_job);
}
