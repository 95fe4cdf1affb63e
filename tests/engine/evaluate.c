#include "base/random.h"
#include "support/cells.h"
#include "support/worlds.h"

START_TEST(the_learners_beat_the_baselines_on_planted_causes) {
    generate_without_text("");
    g_autofree char *json = output_of("reshare evaluate data --json --by label");
    const char *baselines[] = {"ic-bernoulli", "ic-jaccard", "lt-degree", "lt-trivalency"};
    for (size_t i = 0; i < G_N_ELEMENTS(baselines); i++) {
        g_autofree char *lead = g_strdup_printf("whether.%s.behind_interval.0", baselines[i]);
        g_autofree char *order = g_strdup_printf("when.%s.c_index", baselines[i]);
        ck_assert_double_gt(number_at(json, lead), 0);
        ck_assert_double_gt(number_at(json, "when.rsf.c_index"), number_at(json, order));
    }
    ck_assert_double_lt(number_at(json, "when.rsf.mae_s"), number_at(json, "when.constant.mae_s"));
    ck_assert_double_eq(number_at(json, "by_label.fake.rows.test") +
                            number_at(json, "by_label.real.rows.test"),
                        number_at(json, "rows.test"));
}

/* Everyone shares each story after a wait that has no memory, so whether it ends within the horizon
 * is the same coin flip at every exposure. */
START_TEST(a_coin_flip_scores_one_half) {
    Random random = random_stream(1, 0);
    g_autoptr(GString) shares = g_string_new("story,user,time\n");
    g_autoptr(GString) follows = g_string_new("follower,followee\n");
    for (int user = 0; user < 100; user++) {
        for (int story = 0; story < 300; story++) {
            g_string_append_printf(shares, "s%d,u%d,%.3f\n", story, user,
                                   story * 500 + 1000 * random_exponential(&random));
        }
        g_string_append_printf(follows, "u%d,u%d\nu%d,u%d\n", user, (user + 1) % 100, user,
                               (user + 7) % 100);
    }
    write_file("data/shares.csv", shares->str);
    write_file("data/follows.csv", follows->str);
    g_autofree char *json = output_of("reshare evaluate data --horizon 693 --trees 30 --json");
    ck_assert_double_eq_tol(number_at(json, "whether.gbt.auroc"), 0.5, 0.03);
    ck_assert_double_eq_tol(number_at(json, "whether.gbt.brier"), 0.25, 0.01);
    ck_assert_double_eq_tol(number_at(json, "when.rsf.c_index"), 0.5, 0.03);
}

/* awk applies the split's definition to the rows that `features` prints. */
START_TEST(the_time_split_is_as_defined) {
    generate_without_text("");
    g_autofree char *json = output_of("reshare evaluate data --horizon 6h --learners gbt --json");
    g_autofree char *counts = output_of(
        "reshare features data --horizon 6h | awk -F, 'NR > 1 && $7 { time[++n] = $1 } END {"
        " cut = time[int((4 * n + 4) / 5)];"
        " for (i = 1; i <= n; i++) { train += time[i] + 21600 <= cut; test += time[i] > cut }"
        " printf \"{\\\"train\\\":%%d,\\\"test\\\":%%d}\", train, test }'");
    ck_assert_double_eq(number_at(json, "rows.train"), number_at(counts, "train"));
    ck_assert_double_eq(number_at(json, "rows.test"), number_at(counts, "test"));
}

/* The smaller budget still holds all the rows, but not the history beside the learners' bins. */
START_TEST(a_second_walk_to_the_test_rows_changes_no_score) {
    generate_without_text("");
    must_run("reshare evaluate data --trees 4 --predictions once && "
             "reshare evaluate data --trees 4 --predictions twice --memory 24M && cmp once twice");
}
END_TEST

/* Mean p over the share of reshares, among the test rows. The luck of a hundred stories moves it by
 * about 0.1; a sample without its weights would triple it. */
static double bias_with(const char *options) {
    must_run("reshare evaluate data --learners gbt --predictions rows.csv %s", options);
    g_autofree char *ratio =
        output_of("awk -F, 'NR > 1 { p += $10; shared += $5 } END { print p / shared }' rows.csv");
    return g_ascii_strtod(ratio, NULL);
}

START_TEST(chances_are_calibrated_also_from_a_sample) {
    generate_without_text("--stories 600");
    ck_assert_double_eq_tol(bias_with(""), 1, 0.25);
    ck_assert_double_eq_tol(bias_with("--max-rows 20000"), 1, 0.25);
}

START_TEST(folds_test_every_observed_row_once) {
    generate_without_text("");
    g_autofree char *observed = output_of("reshare features data | cut -d, -f7 | grep -c 1");
    const char *splits[] = {"story", "rows"};
    for (size_t i = 0; i < G_N_ELEMENTS(splits); i++) {
        g_autofree char *json = output_of(
            "reshare evaluate data --learners gbt --trees 5 --json --split %s", splits[i]);
        ck_assert_double_eq(number_at(json, "rows.test"), g_ascii_strtod(observed, NULL));
        ck_assert_double_eq_tol(number_at(json, "rows.train") / number_at(json, "rows.test"),
                                i == 0 ? 0.8 : 0.9, 0.1);
        ck_assert((strstr(json, "flatters") != NULL) == (i == 1));
    }
}

START_TEST(validation_stays_inside_the_training_period) {
    generate_without_text("");
    g_autofree char *json = output_of("reshare evaluate data --learners gbt --trees 5 --json");
    g_autofree char *last =
        output_of("reshare evaluate data --learners gbt --trees 5 --split validation -o unused "
                  "--predictions - | tail -1");
    ck_assert_double_le(g_ascii_strtod(last, NULL) + number_at(json, "horizon_s"),
                        number_at(json, "cut"));
}

START_TEST(a_crawl_is_also_scored_without_its_snapshots) {
    must_run("reshare generate -o crawl --users 150 --stories 40");
    g_autofree char *json = output_of("reshare evaluate crawl --learners gbt --trees 20 --json");
    ck_assert_double_gt(number_at(json, "whether.gbt-without-snapshots.auroc"), 0.5);
    ck_assert_double_ne(number_at(json, "whether.gbt-without-snapshots.auroc"),
                        number_at(json, "whether.gbt.auroc"));
}

START_TEST(too_little_data_is_refused_plainly) {
    assert_refused("reshare evaluate " FIXTURES "paper --horizon 100", 1, "too few reshares");
    assert_refused("reshare evaluate " FIXTURES "paper --horizon 1d", 1, "too few reshares");
    assert_refused("reshare train " FIXTURES "paper --horizon 100 -o m", 1, "too few reshares");
    assert_refused("reshare train " FIXTURES "paper/follows.csv -o m", 1, "has no shares");
    assert_refused("reshare evaluate " FIXTURES "paper --learners gbm", 2, "no learner \"gbm\"");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_learners_beat_the_baselines_on_planted_causes);
    tcase_add_test(tests, a_coin_flip_scores_one_half);
    tcase_add_test(tests, the_time_split_is_as_defined);
    tcase_add_test(tests, a_second_walk_to_the_test_rows_changes_no_score);
    tcase_add_test(tests, chances_are_calibrated_also_from_a_sample);
    tcase_add_test(tests, folds_test_every_observed_row_once);
    tcase_add_test(tests, validation_stays_inside_the_training_period);
    tcase_add_test(tests, a_crawl_is_also_scored_without_its_snapshots);
    tcase_add_test(tests, too_little_data_is_refused_plainly);
}
