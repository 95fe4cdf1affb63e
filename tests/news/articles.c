#include "engine/articles/article_reader.h"
#include "support/support.h"

/* A line for each article: its id, label, title and text. */
static void assert_reads(const char *path, ArticleOptions options, const char *expected) {
    g_auto(Articles) articles = {0};
    Error error = {0};
    ck_assert_msg(articles_read(&articles, path, &options, &(size_t){0}, &error), "%s",
                  error.message);
    g_autoptr(GString) lines = g_string_new("");
    for (const Article *each = articles.items; each < articles.items + articles.count; each++) {
        g_string_append_printf(lines, "%s|%s|%s|%s\n", each->id.bytes,
                               each->other_label ? "other" : label_name(each->label),
                               each->title.bytes, each->text.bytes);
    }
    ck_assert_str_eq(lines->str, expected);
}

START_TEST(folders_give_labels_and_titles_also_inside_an_archive) {
    write_file("set/Fake/1.txt", "One.\r\nTwo.\r\n");
    write_file("set/Fake_titles/1.txt", "A \x93title\x9D\r\n");
    write_file("set/Fake_titles/no body.txt", "Lost");
    write_file("set/Satire/1.txt", "Ha.");
    write_file("set/legit/1.txt", "Three.");
    must_run("cd set && tar czf ../set.tar.gz Fake_titles Fake Satire legit");
    assert_reads(_i ? "set.tar.gz" : "set", (ArticleOptions){.encoding = "windows-1252"},
                 "Fake/1.txt|fake|A “title\xC2\x9D|One.\nTwo.\nSatire/1.txt|other||Ha.\n"
                 "legit/1.txt|real||Three.\n");
    assert_refused("reshare news classify set", 1, "--encoding");
}

START_TEST(a_folder_of_titles_is_known_by_any_usual_name) {
    write_file("set/fake/1.txt", "One.");
    write_file("set/fake Titles/1.txt", "T");
    write_file("set/real/1.txt", "Body\nTwo.");
    write_file("set/real-title/1.txt", "U");
    assert_reads("set", (ArticleOptions){0},
                 "fake/1.txt|fake|T|One.\nreal/1.txt|real|U|Body\nTwo.\n");
}

START_TEST(a_table_may_be_saved_as_text_and_have_marks_for_no_value) {
    write_file("a.txt", "id\ttitle\ttext\tlabel\nx\tNA\tOne.\t1,0\ny\tU\tTwo.\tNA\n");
    assert_reads("a.txt", (ArticleOptions){.fake = text_of("1"), .real = text_of("0")},
                 "x|fake||One.\ny|unlabelled|U|Two.\n");
}

START_TEST(a_broken_file_of_a_crawl_costs_that_article_alone) {
    write_file("crawl/fake_subset/p1/news content.json", "{\"title\":\"T\",\"text\":\"Body.\"}");
    write_file("crawl/fake_subset/p1/tweets/5.json", "{}");
    write_file("crawl/real/p2/news content.json", "{\"title\":");
    write_file("crawl/real/p3/news content.json", "{\"title\":null}");
    write_file("crawl/dataset/list.csv", "id,news_url,title,tweet_ids\np1,,T,5\n");
    assert_reads("crawl", (ArticleOptions){0}, "p1|fake|T|Body.\np3|real||\n");
    assert_refused("reshare news sentences crawl --strict", 1, "p2/news content.json");
}

START_TEST(tables_take_usual_headers_and_labels) {
    write_file("a.csv", "Headline;Body;Label\nT;\"One;\ntwo.\";FAKE\n;Three.;satire\n;Four.;\n");
    assert_reads("a.csv", (ArticleOptions){0},
                 "a.csv:1|fake|T|One;\ntwo.\na.csv:2|other||Three.\na.csv:3|unlabelled||Four.\n");
    write_file("pair/Fake.csv", "title,text\nT,One.\n");
    write_file("pair/True.csv", "title,text\nU,Two.\n");
    assert_reads("pair", (ArticleOptions){0}, "Fake.csv:1|fake|T|One.\nTrue.csv:1|real|U|Two.\n");
}

START_TEST(numbers_as_labels_must_be_explained) {
    write_file("a.csv", "id,text,label\nx,One.,0.0\ny,Two.,1\n");
    assert_refused("reshare news classify a.csv", 1,
                   "line 2: the label 0.0 could mean fake or real");
    assert_reads("a.csv", (ArticleOptions){.fake = text_of("0"), .real = text_of("1")},
                 "x|fake||One.\ny|real||Two.\n");
}

START_TEST(the_stories_of_events_are_articles) {
    write_file("e.ndjson", "{\"type\":\"story\",\"story\":\"s\",\"time\":1,\"title\":\"T\"}\n"
                           "{\"type\":\"story\",\"story\":\"s\",\"time\":2,\"text\":\"Body.\"}\n"
                           "{\"type\":\"story\",\"story\":\"s\",\"time\":3,\"label\":\"fake\"}\n");
    assert_reads("e.ndjson", (ArticleOptions){0}, "s|fake|T|Body.\n");
}

START_TEST(data_without_articles_says_what_was_expected) {
    write_file("empty/notes.pdf", "");
    assert_refused("reshare news coherence empty", 1, "holds no articles");
    write_file("a.csv", "name,label\nx,fake\n");
    assert_refused("reshare news cluster a.csv", 1, "the columns title, text and label");
    write_file("a.csv", "text,label\nShort.,fake\n");
    assert_refused("reshare news classify a.csv", 1, "there are 0 and 0");
    write_file("a.csv", "text,target\nShort.,fake\n");
    assert_refused("reshare news classify a.csv", 1, "comes from the column label");
    assert_refused("reshare news classify", 2, "name the articles");
    assert_refused("reshare news guess a.csv", 2, "coherence");
}

START_TEST(a_site_is_found_behind_a_web_archive) {
    static const char *const urls[] = {
        "https://www.paper.example:443/a", "paper.example?x=1",
        "https://web.archive.org/web/20170101/http://www.paper.example:80/a"};
    Text site = article_site(&(Article){.url = text_of(urls[_i])});
    ck_assert(text_equal(site, text_of("paper.example")));
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, folders_give_labels_and_titles_also_inside_an_archive, 0, 2);
    tcase_add_test(tests, a_folder_of_titles_is_known_by_any_usual_name);
    tcase_add_test(tests, a_table_may_be_saved_as_text_and_have_marks_for_no_value);
    tcase_add_test(tests, a_broken_file_of_a_crawl_costs_that_article_alone);
    tcase_add_test(tests, tables_take_usual_headers_and_labels);
    tcase_add_test(tests, numbers_as_labels_must_be_explained);
    tcase_add_test(tests, the_stories_of_events_are_articles);
    tcase_add_test(tests, data_without_articles_says_what_was_expected);
    tcase_add_loop_test(tests, a_site_is_found_behind_a_web_archive, 0, 3);
}
