#include "support/support.h"

#define CRAWL FIXTURES "crawl"
#define SHARK "crawl/politifact/fake_subset/politifact1/"

static char *inspect_copy(const char *change) {
    return output_of("cp -r " CRAWL " . && %s && reshare inspect crawl --json", change);
}

START_TEST(a_crawl_is_counted_as_on_paper) {
    g_autofree char *json = inspect_copy("true");
    static const struct {
        const char *key;
        double count;
    } counts[] = {{"stories", 3},
                  {"fake", 1},
                  {"real", 2},
                  {"users", 4},
                  {"shares", 3},
                  {"repeated_shares", 1},
                  {"follows", 3},
                  {"posts", 1},
                  {"own_story_posts", 2},
                  {"listed_tweets", 3},
                  {"listed_half_time_s", 60},
                  {"skipped", 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        ck_assert_msg(number_at(json, counts[i].key) == counts[i].count, "%s", counts[i].key);
    }
}
END_TEST

START_TEST(a_retweet_has_the_text_and_author_of_its_original) {
    g_autofree char *events = output_of("reshare convert " CRAWL);
    assert_contains(events, "\"time\":1583136300,\"user\":\"906543210987654321\",\"story\":"
                            "\"politifact1\",\"via\":\"11\",\"id\":\"1234387000000000003\","
                            "\"text\":\"A shark swims down the flooded motorway\"");
    assert_contains(events, "\"time\":1583020800,\"known\":1583136000,\"story\":\"politifact1\","
                            "\"title\":\"Shark on the motorway\"");
    assert_contains(events, "\"title\":\"Polls open, at seven\",\"url\":\"example.org/polls\","
                            "\"label\":\"real\"");
}
END_TEST

START_TEST(crawled_facts_enter_just_before_their_owners_first_share) {
    assert_output("reshare convert " CRAWL " | grep '\"33\"' | cut -d'\"' -f4 | tr '\\n' ' '",
                  "follow profile post profile share ");
    g_autofree char *events = output_of("reshare convert " CRAWL);
    assert_contains(events, "\"known\":1583222400,\"follower\":\"33\",\"followee\":\"11\"");
    assert_contains(events, "\"known\":1583136000,\"follower\":\"44\",\"followee\":\"11\"");
    ck_assert(!strstr(events, "Sharks, remember?"));
}
END_TEST

START_TEST(an_archive_and_compressed_files_give_the_same_events) {
    g_autofree char *events = output_of("reshare convert " CRAWL);
    assert_output("tar --sort=name -czf - -C " FIXTURES " crawl | reshare convert -", events);
    assert_output("cp -r " CRAWL " . && gzip -r crawl && cd crawl && reshare convert .", events);
}
END_TEST

START_TEST(any_folder_may_be_absent) {
    g_autofree char *json =
        inspect_copy("rm -r crawl/user_* crawl/dataset " SHARK "news* " SHARK "retweets");
    ck_assert(number_at(json, "shares") == 2 && number_at(json, "stories_with_text") == 0);
    ck_assert(number_at(json, "fake") == 1 && number_at(json, "skipped") == 0);
}
END_TEST

static const char *const accidents[][2] = {
    {": >" SHARK "tweets/9.json", "empty file"},
    {"echo '{\"id\":9,' >" SHARK "tweets/9.json", "broken JSON"},
    {"echo '{\"id\":9}' >" SHARK "tweets/9.json", "not a valid tweet"},
    {"echo '{\"errors\":[88]}' >crawl/user_followers/9.json", "not a list"},
    {"echo '{\"errors\":[88]}' >crawl/user_profiles/9.json", "not a valid profile"},
    {"ln -s nowhere " SHARK "tweets/9.json", "unreadable file"},
    {"gzip -c " SHARK "news* | head -c 60 >" SHARK "tweets/9.json.gz", "unreadable file"}};

START_TEST(a_broken_file_costs_itself_alone_unless_strict) {
    g_autofree char *json = inspect_copy(accidents[_i][0]);
    g_autofree char *key = g_strconcat("skipped_by_cause.", accidents[_i][1], NULL);
    ck_assert(number_at(json, "shares") == 3 && number_at(json, key) == 1);
    assert_refused("reshare inspect crawl --strict", 1, "9.json");
}
END_TEST

START_TEST(empty_retweet_files_and_capped_lists_are_pointed_out) {
    g_autofree char *json = inspect_copy(
        "echo \"{\\\"followers\\\":[$(seq -s, 1001 6000)]}\" >crawl/user_followers/33.json");
    ck_assert(number_at(json, "capped_follow_lists") == 1 && number_at(json, "follows") == 5003);
    assert_refused("truncate -s 0 " SHARK "retweets/* && reshare inspect crawl", 0,
                   "2 of 2 retweet files are empty");
}
END_TEST

START_TEST(tweets_whose_ids_are_not_numbers_stay_apart) {
    must_run(
        "mkdir -p fake/s/tweets && for id in ak ba; do echo '{\"id\":\"'$id'\",\"created_at\":5,"
        "\"user\":{\"id\":\"'$id'\"}}' >fake/s/tweets/$id.json; done");
    assert_output("reshare convert fake | grep -c share", "2\n");
}
END_TEST

START_TEST(a_feed_may_lie_in_a_folder_named_tweets) {
    g_autofree char *events = output_of("reshare convert " FIXTURES "platforms/twitter-v1.ndjson");
    assert_output("mkdir tweets && cp " FIXTURES
                  "platforms/twitter-v1.ndjson tweets/monday.json && "
                  "reshare convert tweets/monday.json",
                  events);
}
END_TEST

START_TEST(a_story_list_may_hold_a_huge_field_of_ids) {
    must_run("(echo ID,News URL,Title,Tweet IDs; printf 'g1,,Big,'; seq 900000000000000001 "
             "900000000000031000 | paste -s) >gossipcop_fake.csv");
    g_autofree char *json = output_of("reshare inspect gossipcop_fake.csv --json");
    ck_assert(number_at(json, "listed_tweets") == 31000 && number_at(json, "fake") == 1);
    ck_assert(number_at(json, "users") == 0);
}
END_TEST

START_TEST(the_three_layouts_of_generated_data_hold_the_same_shares) {
    must_run("for layout in fakenewsnet events tables; do "
             "reshare generate -o $layout --layout $layout --users 60 --stories 20 && "
             "reshare convert $layout --strict | grep '\"share\"' | cut -d'\"' -f7,10,14 | sort -u "
             ">$layout.txt || exit; done; test -s events.txt && cmp events.txt tables.txt && "
             "cmp events.txt fakenewsnet.txt");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_crawl_is_counted_as_on_paper);
    tcase_add_test(tests, a_retweet_has_the_text_and_author_of_its_original);
    tcase_add_test(tests, crawled_facts_enter_just_before_their_owners_first_share);
    tcase_add_test(tests, an_archive_and_compressed_files_give_the_same_events);
    tcase_add_test(tests, any_folder_may_be_absent);
    add_test_for_each(tests, a_broken_file_costs_itself_alone_unless_strict, accidents);
    tcase_add_test(tests, empty_retweet_files_and_capped_lists_are_pointed_out);
    tcase_add_test(tests, tweets_whose_ids_are_not_numbers_stay_apart);
    tcase_add_test(tests, a_feed_may_lie_in_a_folder_named_tweets);
    tcase_add_test(tests, a_story_list_may_hold_a_huge_field_of_ids);
    tcase_add_test(tests, the_three_layouts_of_generated_data_hold_the_same_shares);
}
