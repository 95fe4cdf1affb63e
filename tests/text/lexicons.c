#include "text/cells.h"

/* The features of `texts`, with one lexicon of the user's. */
static char *scores(const char *option, const char *lexicon, const char *texts) {
    const char *equals = strchr(option, '=');
    write_file(equals ? equals + 1 : option, lexicon);
    write_file("texts.txt", texts);
    return output_of("reshare text texts.txt --lexicon %s", option);
}

START_TEST(in_liwc_the_most_specific_entry_hides_the_others) {
    g_autofree char *csv =
        scores("liwc.dic",
               "%\r\n1\tposemo (Positive Emotions)\r\n\t2\tsad\r\n3\tfiller\r\n%\r\n"
               "hope*\t1\r\nhopeless*\t2\r\nhopelessly\t3\r\nhope so\t3\r\n",
               "Hopeful hopelessness, hopelessly happy\nwe all hope so\n");
    assert_cell(csv, 1, "words_posemo", 25); /* "happy" went with our own list */
    assert_cell(csv, 1, "words_sad", 25);
    assert_cell(csv, 1, "words_filler", 25);
    assert_cell(csv, 2, "words_posemo", 0);
    assert_cell(csv, 2, "words_filler", 25);
    assert_cell(csv, 2, "words_we", 25); /* a category that it lacks is still ours */
}
END_TEST

START_TEST(liwc_conditions_look_at_the_neighbouring_word) {
    g_autofree char *csv =
        scores("liwc.dic",
               "%\n2\tppron\n125\taffect\n131\tcogmech\n253\ttime\n464\tfiller\n%\n"
               "kind\t<of>131/125\nlike\t(02 131)125/464\t253\nwe\t2\nthe*\t2\n"
               "(ppron) want*\t253\n",
               "kind of\nkind man\nthey like\njust like\nwe wanted\nnot wanted\n");
    static const double expected[][3] = {{0, 50, 0}, {50, 0, 0}, {50, 0, 50},
                                         {0, 0, 50}, {0, 0, 50}, {0, 0, 0}};
    for (size_t row = 1; row <= G_N_ELEMENTS(expected); row++) {
        assert_cell(csv, row, "words_affect", expected[row - 1][0]);
        assert_cell(csv, row, "words_cogmech", expected[row - 1][1]);
        assert_cell(csv, row, "words_time", expected[row - 1][2]);
        assert_cell(csv, row, "words_filler", row == 4 ? 50 : 0);
    }
    assert_cell(csv, 3, "words_ppron", 50);
}
END_TEST

START_TEST(a_dicx_table_marks_or_weighs_its_terms) {
    g_autofree char *csv =
        scores("own.dicx", "DicTerm,Hard Work,Rest\ntoil*,X,\n\"lie in\",,X\nnap,,2.5\n",
               "toiling, lie in, nap\n");
    assert_cell(csv, 1, "words_hard_work", 25);
    assert_cell(csv, 1, "words_rest", 87.5);
}
END_TEST

START_TEST(nrc_emotions_are_read_in_either_order_of_columns) {
    static const char *const files[] = {
        "rain\tjoy\t0.5\nsun\tjoy\t0.25\n", "\"rain\"\t\"joy\"\t\"0,5\"\nsun\tjoy\t0,25\n",
        "term\tscore\tAffectDimension\nrain\t0.5\tjoy\nsun\t0.25\tjoy\n",
        "word;emotion;score\nrain;joy;0,5\nsun;joy;0,25\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *csv = scores("nrc.txt", files[i], "happy #Rain rain suuuun sun's\n");
        assert_cell(csv, 1, "emotion_joy", 100 * 1.5 / 5);
    }
}
END_TEST

START_TEST(a_word_counts_once_in_each_of_empaths_categories) {
    g_autofree char *csv =
        scores("topic=lists.tsv", "pets\tcat\tcat\tcat*\tguinea pig\tpig\nfarm\tpig\tcattle\n",
               "cat guinea pig cattle\n");
    assert_cell(csv, 1, "topic_pets", 75);
    assert_cell(csv, 1, "topic_farm", 50);
}
END_TEST

START_TEST(weights_add_to_their_intercept_by_relative_frequency) {
    static const char weights[] = "\"term\",\"weight\"\n_intercept,20\nold,40\nold man,8\n:),-4\n";
    g_autofree char *csv = scores("emnlp14age.csv", weights, "old man, old tree :)\n");
    assert_cell(csv, 1, "age", 20 + (40 + 40 + 8 - 4) / 4.0);
    g_autofree char *named = scores("stress=language.csv", weights, "so worried\n");
    assert_cell(named, 1, "stress", 20);
    g_autofree char *bare = scores("AFINN.txt", "bad\t-3\ngood\t2\n", "bad or good\n");
    assert_cell(bare, 1, "afinn", -1 / 3.0);
}
END_TEST

START_TEST(a_trait_moves_by_the_correlation_for_each_deviation_of_a_rate) {
    /* In Yarkoni's table, grooming correlates 0.05 with neuroticism and -0.2 with openness. */
    g_autofree char *csv =
        scores("lists.tsv", "groom\tzebra\n", "zebra okapi the tapir\nlemur okapi the tapir\n");
    g_autofree char *norms = read_file(SOURCE_DIR "/data/lexicons/norms.csv");
    double deviation = g_ascii_strtod(strchr(strstr(norms, "\ngroom,") + 7, ',') + 1, NULL);
    ck_assert_double_eq_tol(cell(csv, 1, "trait_neuroticism") - cell(csv, 2, "trait_neuroticism"),
                            0.05 * 25 / deviation, 0.01);
    ck_assert_double_eq_tol(cell(csv, 1, "trait_openness") - cell(csv, 2, "trait_openness"),
                            -0.2 * 25 / deviation, 0.01);
}
END_TEST

START_TEST(a_title_above_a_list_without_a_header_is_passed_over) {
    static const char *const files[] = {
        "Moods, second edition\n\nrain\tjoy\t1\n", "Moods;;\n;;\nrain;joy;1\n",
        "Moods\t\t\nby us\njoy\train\tsun\n", "Moods\n%\n1\tjoy\n%\nrain\t1\n"};
    g_autofree char *csv = scores("own=list.txt", files[_i], "rain on the roof\n");
    assert_cell(csv, 1, "own_joy", 25);
}
END_TEST

START_TEST(a_broken_lexicon_is_refused_with_its_line_and_cause) {
    static const char *const cases[][2] = {
        {"%\n1\tsad\n%\ncry\t7\n", "bad.txt, line 4: \"7\" is not one of the categories"},
        {"%\n1\tsad\n", "no % ends the categories"},
        {"term,weight\ncry,much\n", "bad.txt, line 2"},
        {"term,weight\ncry,\n", "line 2: the weight is missing"},
        {"cry\tsadness\t0.5\nsob\tsadness\n", "line 2: expected a word, an emotion and a number"},
        {"cry\tsadness\tn/a\nsob\tsadness\t1\n", "line 1: expected a word"},
        {"just some words\n", "no lexicon that reshare knows"},
        {"sad\tcaf\xE9\n", "--encoding"},
        {"", "the lexicon has no words"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("bad.txt", cases[i][0]);
        assert_refused("echo hello | reshare text - --lexicon bad.txt", 1, cases[i][1]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, in_liwc_the_most_specific_entry_hides_the_others);
    tcase_add_test(tests, liwc_conditions_look_at_the_neighbouring_word);
    tcase_add_test(tests, a_dicx_table_marks_or_weighs_its_terms);
    tcase_add_test(tests, nrc_emotions_are_read_in_either_order_of_columns);
    tcase_add_test(tests, a_word_counts_once_in_each_of_empaths_categories);
    tcase_add_test(tests, weights_add_to_their_intercept_by_relative_frequency);
    tcase_add_test(tests, a_trait_moves_by_the_correlation_for_each_deviation_of_a_rate);
    tcase_add_loop_test(tests, a_title_above_a_list_without_a_header_is_passed_over, 0, 4);
    tcase_add_test(tests, a_broken_lexicon_is_refused_with_its_line_and_cause);
}
