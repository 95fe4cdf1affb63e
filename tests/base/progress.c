#include "support/support.h"

#include "base/meter.h"
#include "base/notice.h"
#include "base/walk.h"
#include "learn/classifiers.h"
#include "survival/aft.h"
#include "survival/regression.h"

static Doubles fractions;

static void note_fraction(G_GNUC_UNUSED const char *task, double fraction) {
    array_push(&fractions, fraction);
}

static bool read_through(G_GNUC_UNUSED void *context, const WalkedFile *file, Error *error) {
    Text bytes;
    return input_rest(file->input, &bytes, error);
}

/* Two entries halve the bar, the folder's two halve its half, and a file goes by the megabyte. */
START_TEST(a_folder_divides_the_bar_among_its_entries) {
    must_run("mkdir -p data/a && touch data/a/1 data/a/2 data/.hidden && yes | head -c 2M >data/b");
    notice_listen((Listener){.progress = note_fraction});
    ck_assert(walk_files("data", NULL, read_through, NULL, &(Error){0}));
    const double expected[] = {0, 0, 0.25, 0.5, 0.75, 1, 1};
    ck_assert_uint_eq(fractions.count, G_N_ELEMENTS(expected));
    for (size_t i = 0; i < fractions.count; i++) {
        ck_assert_double_eq_tol(fractions.items[i], expected[i], 0.002);
    }
    array_free(&fractions);
}
END_TEST

START_TEST(an_inner_stage_only_keeps_the_outer_bar_on_show) {
    notice_listen((Listener){.progress = note_fraction});
    Meter *outer = meter_new("Outer", 4);
    meter_step(outer);
    Meter *inner = meter_new("Inner", 1);
    meter_step(inner);
    meter_free(inner);
    meter_step(outer);
    meter_free(outer);
    const double expected[] = {0.25, 0.25, 0.5, 1};
    ck_assert_uint_eq(fractions.count, G_N_ELEMENTS(expected));
    ck_assert_mem_eq(fractions.items, expected, sizeof expected);
    array_free(&fractions);
}
END_TEST

START_TEST(the_linear_learners_show_a_bar_and_end_it) {
    const float values[] = {1, 2, 3, 4, 5, 6}, durations[] = {9, 7, 8, 3, 4, 1};
    const uint8_t events[] = {0, 1, 0, 1, 1, 1};
    Problem problem = {
        .table = {values, 6, 1}, .event = events, .duration = durations, .horizon = 10};
    problem.rows = (Indices){(uint32_t[]){0, 1, 2, 3, 4, 5}, 6, 6};
    problem.columns = (Indices){(uint32_t[]){0}, 1, 1};
    const Learner *learners[] = {&logistic_learner, &aft_learner, &ridge_learner};
    notice_listen((Listener){.progress = note_fraction});
    Predictor predictor;
    ck_assert(predictor_fit(&predictor, learners[_i], &problem, &(Parameters){0}, &(Error){0}));
    ck_assert_uint_ge(fractions.count, 2);
    ck_assert_double_eq(fractions.items[fractions.count - 1], 1);
    predictor_free(&predictor);
    array_free(&fractions);
}
END_TEST

#define SLOW_CONVERSION "(sleep 1.5; cat events.ndjson) | reshare convert - -o copy.ndjson"

static void write_events(void) {
    must_run("yes '{\"type\":\"follow\",\"follower\":\"a\",\"followee\":\"b\"}' | "
             "head -n 30000 >events.ndjson");
}

START_TEST(long_work_shows_its_progress_on_a_terminal_and_clears_it) {
    write_events();
    g_autofree char *shown = output_of("script -qec '" SLOW_CONVERSION "' /dev/null </dev/null");
    assert_contains(shown, "Reading: 1 MB so far");
    ck_assert(g_str_has_suffix(shown, "\r\033[K"));
}
END_TEST

START_TEST(there_is_no_bar_in_a_log_or_when_quiet) {
    write_events();
    assert_output(SLOW_CONVERSION " 2>&1 & script -qec '" SLOW_CONVERSION " --quiet' /dev/null "
                                  "</dev/null; wait",
                  "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_folder_divides_the_bar_among_its_entries);
    tcase_add_test(tests, an_inner_stage_only_keeps_the_outer_bar_on_show);
    tcase_add_loop_test(tests, the_linear_learners_show_a_bar_and_end_it, 0, 3);
    tcase_add_test(tests, long_work_shows_its_progress_on_a_terminal_and_clears_it);
    tcase_add_test(tests, there_is_no_bar_in_a_log_or_when_quiet);
}
