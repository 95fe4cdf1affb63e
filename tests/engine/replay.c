/* Training, the model file and replay. */

#include "engine/scorer.h"
#include "support/cells.h"
#include "support/worlds.h"

#define TRAIN "reshare train data --horizon 6h --trees 20 --until 2020-02-10 "

START_TEST(half_a_stream_gives_the_start_of_the_whole_replay) {
    must_run("reshare generate -o data --layout events --users 300 --stories 100 && " TRAIN "-o m");
    must_run("head -n -500 data/events.ndjson > half.ndjson");
    g_autofree char *whole = output_of("reshare replay data --model m");
    g_autofree char *half = output_of("reshare replay half.ndjson --model m");
    ck_assert_uint_gt(row_count(half), 1000);
    ck_assert_uint_lt(strlen(half), strlen(whole));
    ck_assert(g_str_has_prefix(whole, half));
}

START_TEST(one_thread_and_two_give_the_same_bytes) {
    must_run("reshare generate -o data --layout events --users 300 --stories 100");
    for (int threads = 1; threads <= 2; threads++) {
        must_run("mkdir %d && " TRAIN "-o %d/model --threads %d", threads, threads, threads);
        const char *commands[] = {"replay data --model 1/model", "features data",
                                  "evaluate data --trees 20 --json"};
        for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
            must_run("reshare %s --threads %d -o %d/%zu", commands[i], threads, threads, i);
        }
    }
    must_run("diff -r 1 2");
}

START_TEST(training_until_a_time_ignores_what_comes_later) {
    generate_without_text("");
    must_run(TRAIN "-o until && awk -F, 'NR == 1 || $3 <= 1581292800' data/shares.csv > early && "
                   "mv early data/shares.csv && " TRAIN "-o cut && cmp until cut");
}

START_TEST(since_and_min_p_only_leave_lines_out) {
    generate_without_text("");
    must_run(TRAIN "-o m && reshare replay data --model m -o all");
    g_autofree char *chosen =
        output_of("reshare replay data --model m --since 1581000000 --min-p 0.3");
    g_autofree char *filtered = output_of("awk -F'[:,]' '$4 >= 1581000000 && $12 >= 0.3' all");
    ck_assert_uint_gt(row_count(chosen), 50);
    ck_assert(strcmp(chosen, filtered) == 0);
    ck_assert_double_le(number_at(strrchr(chosen, '{'), "q10_s"),
                        number_at(strrchr(chosen, '{'), "median_s"));
}

/* awk joins the predictions to the outcomes that `features` prints. */
START_TEST(the_scorecard_has_the_observed_rows_after_training) {
    generate_without_text("");
    must_run(TRAIN "-o m");
    g_auto(Outcome) replay = run("reshare replay data --model m --json --quiet -o all");
    g_autofree char *joined = output_of(
        "reshare features data --horizon 6h | tail -n +2 | cut -d, -f1,5,7 | paste -d, - all | "
        "awk -F'[:,]' '$1 > 1581292800 && $3 { n++; shared += $2; error += ($15 - $2) ^ 2 } END {"
        " printf \"{\\\"n\\\":%%d,\\\"shared\\\":%%d,\\\"brier\\\":%%g}\", n, shared, error / n "
        "}'");
    ck_assert_double_eq(number_at(replay.err, "rows"), number_at(joined, "n"));
    ck_assert_double_eq(number_at(replay.err, "reshares"), number_at(joined, "shared"));
    ck_assert_double_eq_tol(number_at(replay.err, "whether.gbt.brier"), number_at(joined, "brier"),
                            1e-5);
}

START_TEST(explanations_lead_with_the_largest_effect) {
    generate_without_text("");
    must_run(TRAIN "-o m");
    g_autofree char *line = output_of("reshare replay data --model m --explain | tail -1");
    ck_assert_double_ge(fabs(number_at(line, "explain.0.effect")),
                        fabs(number_at(line, "explain.4.effect")));
    ck_assert_double_gt(fabs(number_at(line, "explain.4.effect")), 0);
}

START_TEST(a_simulated_trace_replays) {
    generate_without_text("");
    must_run(TRAIN "-o m && reshare simulate ic data --from-top 3 --trace t.ndjson --trace-runs 5");
    g_autofree char *lines = output_of("reshare replay t.ndjson --model m");
    ck_assert_uint_gt(row_count(lines), 10);
}

START_TEST(a_bad_model_is_refused_with_its_cause) {
    generate_without_text("");
    must_run(TRAIN "-o m && head -c 5000 m > cut && head -c 20 m > stub && : > empty && "
                   "cp m flipped && printf Z | dd of=flipped bs=1 seek=60 conv=notrunc && "
                   "cp m newer && printf c | dd of=newer bs=1 seek=16 conv=notrunc");
    assert_refused("reshare replay data --model cut", 1, "cut short");
    assert_refused("reshare replay data --model stub", 1, "cut short");
    assert_refused("reshare replay data --model empty", 1, "not a model");
    assert_refused("reshare replay data --model data/shares.csv", 1, "not a model");
    assert_refused("reshare replay data --model data", 1, "not a model");
    assert_refused("reshare replay data --model flipped", 1, "damaged");
    assert_refused("reshare replay data --model newer", 1, "newer reshare");
    assert_refused("reshare predict data/users.csv --model m", 1, "another kind of model");
}

START_TEST(failed_training_keeps_the_old_model) {
    write_file("m", "old");
    assert_refused("reshare train " FIXTURES "paper -o m", 1, "too few reshares");
    g_autofree char *kept = output_of("cat m; ls -A");
    ck_assert_str_eq(kept, "oldm\n");
}

START_TEST(no_output_replaces_an_input) {
    must_run("cp " FIXTURES "paper/shares.csv .");
    assert_refused("reshare features shares.csv -o ./shares.csv", 2, "would replace");
    assert_refused("reshare evaluate shares.csv -o same --predictions same", 2, "would replace");
    must_run("cmp shares.csv " FIXTURES "paper/shares.csv");
}

START_TEST(an_output_with_nowhere_to_go_is_refused_before_any_reading) {
    assert_refused("reshare train unread -o nowhere/m", 1, "cannot write nowhere/m: No such file");
    assert_refused("reshare evaluate unread --predictions .", 1, "cannot write .: Is a directory");
}
END_TEST

START_TEST(a_replay_without_predictions_says_why) {
    generate_without_text("");
    must_run(TRAIN "-o m");
    assert_refused("reshare replay data/shares.csv --model m", 0, "needs follows");
    assert_refused("reshare replay data --model m --since 2030-01-01", 0, "before --since");
    assert_refused("reshare replay data/follows.csv --model m", 1, "no shares");
    assert_refused("reshare replay data --model m --since 20200225", 2, "a date or seconds");
}

START_TEST(features_are_bound_by_name) {
    generate_without_text("");
    must_run(TRAIN "-o m");
    Error error = {0};
    g_autoptr(Model) model = model_load("m", &error);
    g_auto(Catalog) catalog = {0};
    names_free(&model->features);
    names_add(&model->features, text_of("tie_strength"));
    names_add(&model->features, text_of("story_size"));
    g_autoptr(Scorer) scorer = scorer_new(model, &catalog, &(GroupOptions){0}, &error);
    ck_assert_str_eq(scorer->pipeline->features.items[scorer->binding.items[0]].name,
                     "tie_strength");
    ck_assert_str_eq(scorer->pipeline->features.items[scorer->binding.items[1]].name, "story_size");
    names_add(&model->features, text_of("shoe_size"));
    ck_assert_ptr_null(scorer_new(model, &catalog, &(GroupOptions){0}, &error));
    assert_contains(error.message, "shoe_size");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, half_a_stream_gives_the_start_of_the_whole_replay);
    tcase_add_test(tests, one_thread_and_two_give_the_same_bytes);
    tcase_add_test(tests, training_until_a_time_ignores_what_comes_later);
    tcase_add_test(tests, since_and_min_p_only_leave_lines_out);
    tcase_add_test(tests, the_scorecard_has_the_observed_rows_after_training);
    tcase_add_test(tests, explanations_lead_with_the_largest_effect);
    tcase_add_test(tests, a_simulated_trace_replays);
    tcase_add_test(tests, a_bad_model_is_refused_with_its_cause);
    tcase_add_test(tests, failed_training_keeps_the_old_model);
    tcase_add_test(tests, no_output_replaces_an_input);
    tcase_add_test(tests, an_output_with_nowhere_to_go_is_refused_before_any_reading);
    tcase_add_test(tests, a_replay_without_predictions_says_why);
    tcase_add_test(tests, features_are_bound_by_name);
}
