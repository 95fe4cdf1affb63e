#include "news/classifier.h"

#include "engine/model_file.h"
#include "newspaper.h"
#include "support/cells.h"

static bool at_random(size_t number) {
    return random_mix(number + 1) & 1;
}

static bool with_one_flipped(size_t number) {
    return as_written(number) != (number == 7);
}

START_TEST(what_tells_the_labels_apart_is_found) {
    write_articles("a.csv", 0, 60, as_written);
    write_articles("b.csv", 50, 40, as_written);
    g_autofree char *json =
        output_of("reshare news classify a.csv --test b.csv --json --report r.html");
    ck_assert_double_eq(number_at(json, "copies"), 10);
    ck_assert_double_eq(number_at(json, "tested"), 30);
    for (size_t method = 0; method <= METHOD_COUNT; method++) {
        g_autofree char *path = g_strconcat("balanced_accuracy.", method_names[method], NULL);
        ck_assert_msg(number_at(json, path) > 0.8, "%s", json);
    }
    g_autofree char *page = read_file("r.html");
    assert_contains(page, "fake articles caught");
}

START_TEST(copies_do_not_give_random_labels_away) {
    write_articles("a.csv", 0, 100, at_random);
    must_run("sed '2,$s/\\.,/. Share this story.,/' a.csv > edited.csv");
    g_autofree char *json =
        output_of("reshare news classify a.csv edited.csv --methods words --json");
    ck_assert_double_eq(number_at(json, "tested"), 200);
    ck_assert_double_lt(number_at(json, "balanced_accuracy.all"), 0.65);
    ck_assert_double_nan(number_at(json, "balanced_accuracy.topics"));
}

START_TEST(an_article_s_own_label_never_changes_its_verdict) {
    write_articles("a.csv", 0, 40, as_written);
    write_articles("flipped.csv", 0, 40, with_one_flipped);
    write_file("title.csv", "id,title,text\nother,Report 7,\n");
    write_articles("new.csv", 100, 2, as_written);
    must_run("reshare news train a.csv -o a.model && reshare news train flipped.csv -o b.model");
    g_autofree char *a = output_of("reshare news predict a.csv title.csv new.csv --model a.model");
    g_autofree char *b = output_of("reshare news predict a.csv title.csv new.csv --model b.model");
    ck_assert_double_eq(cell_of(a, "a7,", "fake_probability"),
                        cell_of(b, "a7,", "fake_probability"));
    ck_assert_double_eq(cell_of(a, "other,", "words"), cell_of(b, "other,", "words"));
    ck_assert_double_ne(cell_of(a, "a101,", "words"), cell_of(b, "a101,", "words"));
    ck_assert_double_gt(cell_of(a, "a101,", "fake_probability"), 0.8);
    ck_assert_double_lt(cell_of(a, "a100,", "fake_probability"), 0.2);
    ck_assert_double_gt(cell_of(a, "a100,", "coherence"), cell_of(a, "a101,", "coherence"));
    ck_assert_double_nan(cell_of(a, "other,", "coherence"));
}

START_TEST(neither_threads_nor_the_order_of_reading_change_the_model) {
    write_articles("a.csv", 0, 15, as_written);
    write_articles("b.csv", 15, 15, as_written);
    must_run("reshare news train a.csv b.csv --threads 1 -o one && "
             "reshare news train b.csv a.csv --threads 3 -o three && cmp one three");
    assert_refused("reshare news train a.csv -o m", 1, "there are 7 and 8");
    assert_refused("reshare news predict a.csv --model a.csv", 1, "a.csv");
}

/* 850 articles of 10 sentences, with 8,192 floats each, are 265 MB. */
START_TEST(a_classifier_too_large_to_save_is_refused_before_it_is_fitted) {
    write_articles("a.csv", 0, 850, as_written);
    must_run("(printf the; yes ' 1' | head -n 8192 | tr -d '\\n') > v.txt");
    assert_refused("reshare news train a.csv --word-vectors v.txt -o m", 1, "the limit is 256");
}

START_TEST(a_damaged_classifier_is_refused_or_harmless) {
    write_articles("a.csv", 0, 20, as_written);
    must_run("reshare news train a.csv -o m");
    Error error = {0};
    g_auto(ModelFile) file = {0};
    ck_assert(model_file_read(&file, "m", &(ModelKind){"news", 1, ""}, &error));
    g_autoptr(English) english = english_load(WITH_LEMMAS | WITH_LEXICONS, NULL, &error);
    g_autofree char *text = article_text(101);
    Article article = {.text = text_of(text)};
    g_auto(Gist) gist = gist_of(english, &article);
    size_t refused = 0;
    for (size_t at = 50; at < file.bytes.count; at += file.bytes.count / 200) {
        file.bytes.items[at] ^= 0x7F; /* the arrays of `root` lie in these bytes */
        g_autoptr(Classifier) classifier = classifier_load(file.root, &(Error){0});
        refused += !classifier;
        if (classifier) {
            classifier_judge(classifier, &gist, NULL);
        }
        file.bytes.items[at] ^= 0x7F;
    }
    ck_assert_uint_gt(refused, 0);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, what_tells_the_labels_apart_is_found);
    tcase_add_test(tests, copies_do_not_give_random_labels_away);
    tcase_add_test(tests, an_article_s_own_label_never_changes_its_verdict);
    tcase_add_test(tests, neither_threads_nor_the_order_of_reading_change_the_model);
    tcase_add_test(tests, a_classifier_too_large_to_save_is_refused_before_it_is_fitted);
    tcase_add_test(tests, a_damaged_classifier_is_refused_or_harmless);
}
