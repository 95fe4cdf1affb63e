#include "text/cells.h"

START_TEST(style_is_as_worked_out_on_paper) {
    write_file("texts.txt", "We saw the elephant! She said \"the elephant is beautiful\".\n");
    g_autofree char *csv = output_of("reshare text texts.txt");
    static const struct {
        const char *column;
        double value;
    } expected[] = {{"word_count", 10},
                    {"sentence_length", 5},
                    {"exclamations", 1},
                    {"punctuation", 4},
                    {"quotes", 2},
                    {"word_length", 4.5},
                    {"type_token_ratio", 0.8},
                    {"lexical_diversity", 0.8},
                    {"smog", 10.1258}, /* 1.043 sqrt(3 x 30 / 2) + 3.1291 */
                    {"tag_nn", 2},
                    {"tag_prp", 2},
                    {"tag_dt", 2},
                    {"tag_vbd", 2},
                    {"tag_vbz", 1},
                    {"words_we", 10},
                    {"words_shehe", 10},
                    {"words_article", 20}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        assert_cell(csv, 1, expected[i].column, expected[i].value);
    }
}
END_TEST

START_TEST(lexical_diversity_does_not_fall_with_length) {
    g_autofree char *csv =
        output_of("yes 'the cat sat on mats' | head -40 | xargs | reshare text -");
    assert_cell(csv, 1, "type_token_ratio", 5.0 / 200);
    assert_cell(csv, 1, "lexical_diversity", 5.0 / 50);
}
END_TEST

START_TEST(empty_foreign_and_all_link_texts_have_only_missing_values) {
    write_file("texts.txt",
               "\n  \nRT @a: http://x.example/süß\nNo me gusta la comida de aquí\n...\n");
    g_autofree char *cells = output_of("reshare text texts.txt | tail -n +2 | tr -d ,");
    ck_assert_str_eq(cells, "1\n2\n3\n4\n5\n");
}
END_TEST

START_TEST(a_table_gives_its_text_column_and_keeps_those_named) {
    write_file("posts.csv", "id;Text;score\n007;\"I am\nhere\";-1.5\n=cmd;;2\n");
    g_autofree char *csv = output_of("reshare text posts.csv --keep id,score --only style");
    assert_contains(csv, "\n1,007,-1.5,3,");
    assert_contains(csv, "\n2,'=cmd,2,,");
    must_run("printf 'text,id\\nhi,1%%089d\\n' 7 | reshare text - --keep id | grep -q '07,'");
    assert_refused("reshare text posts.csv --column body", 1, "no header with the column body");
    assert_refused("reshare text posts.csv --keep label", 1, "no column label");
    g_autofree char *prose = output_of("echo 'Call, text, or write' | reshare text -");
    assert_cell(prose, 1, "word_count", 4);
    g_autofree char *piped = output_of("printf 'id,full_text\\n7,we are\\n' | reshare text -");
    assert_cell(piped, 1, "word_count", 2);
}
END_TEST

START_TEST(tags_come_one_for_each_token_given) {
    g_autofree char *tags = output_of(
        "printf \"I do n't e-mail Mr. Li .\\nHi\\n\" | reshare text - --tags | grep -v e-mail");
    ck_assert_str_eq(tags, "I\tPRP\ndo\tVBP\nn't\tRB\nMr.\tNNP\nLi\tNNP\n.\t.\n\nHi\tUH\n\n");
}
END_TEST

START_TEST(hashtags_score_the_chi_squared_of_scikit_learn) {
    write_file("party.csv",
               "party,text\nD,#care #jobs\nDemocrat,#care #care now #vote\nleft,no tags\n"
               "R,#jobs #tax\nR,#tax\nright,#Tax #vote\nGOP,#jobs\nI,#care\n");
    write_file("texts.txt", "#Care\nlower #tax and more #jobs\ntax #other\n");
    g_autofree char *csv = output_of("reshare text texts.txt --party-tweets party.csv --quiet");
    assert_cell(csv, 1, "politics", -2.2061);
    assert_cell(csv, 2, "politics", 1.76764 + 0.22495);
    assert_cell(csv, 3, "politics", NAN);
    write_file("party.csv", "party,text\nD,#care\nGreen,#tax\n");
    assert_refused("reshare text texts.txt --party-tweets party.csv", 1,
                   "no tweet is of the right");
}
END_TEST

START_TEST(threads_change_no_byte) {
    must_run("seq 6000 | sed 's/$/ reasons why we LOVE it, but not today/' > texts.txt");
    must_run("reshare text texts.txt --threads 1 > one && reshare text texts.txt --threads 3 | cmp "
             "- one");
    g_autofree char *csv = output_of("sed -n '1p;$p' one");
    assert_cell(csv, 1, "row", 6000);
}
END_TEST

START_TEST(floods_are_scored_and_a_text_past_the_limit_is_refused) {
    g_autofree char *csv =
        output_of("for unit in 😀 a a. 'sad ' a@; do yes \"$unit\" | head -300000 | "
                  "tr -d '\\n'; echo; done | reshare text -");
    assert_cell(csv, 1, "vader_compound", 1);
    assert_cell(csv, 2, "word_length", 300000);
    assert_cell(csv, 4, "words_sad", 100);
    assert_refused("head -c 17000000 /dev/zero | tr '\\0' a | reshare text -", 1,
                   "limit of 16 MiB");
}
END_TEST

START_TEST(an_installed_program_finds_its_resources_and_names_one_that_is_missing) {
    g_autofree char *build = g_path_get_dirname(RESHARE_PROGRAM);
    must_run("cmake --install '%s' --prefix usr", build);
    g_autofree char *csv = output_of("echo 'I am here' | usr/bin/reshare text -");
    assert_cell(csv, 1, "word_count", 3);
    must_run("rm usr/share/reshare/vader/vader_lexicon.txt");
    assert_refused("echo hi | usr/bin/reshare text -", 1,
                   "vader_lexicon.txt is missing. It comes from the npm package vader-sentiment");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, style_is_as_worked_out_on_paper);
    tcase_add_test(tests, lexical_diversity_does_not_fall_with_length);
    tcase_add_test(tests, empty_foreign_and_all_link_texts_have_only_missing_values);
    tcase_add_test(tests, a_table_gives_its_text_column_and_keeps_those_named);
    tcase_add_test(tests, tags_come_one_for_each_token_given);
    tcase_add_test(tests, hashtags_score_the_chi_squared_of_scikit_learn);
    tcase_add_test(tests, threads_change_no_byte);
    tcase_add_test(tests, floods_are_scored_and_a_text_past_the_limit_is_refused);
    tcase_add_test(tests, an_installed_program_finds_its_resources_and_names_one_that_is_missing);
}
