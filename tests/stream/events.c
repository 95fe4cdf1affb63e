#include "support/support.h"

#define EVENTS FIXTURES "events.ndjson"
#define GOOD "{\"type\":\"share\",\"time\":5,\"user\":\"a\",\"story\":\"s\"}\n"

/* The fixture has every key of every type, in order and in our own spelling. */
static const char *const journeys[] = {
    "reshare convert " EVENTS,
    "tac " EVENTS " | reshare convert -",
    "reshare convert " EVENTS " -o e.msgpack && reshare convert - <e.msgpack",
    "reshare convert " EVENTS " -o e.msgpack.zst && reshare convert e.msgpack.zst",
    "reshare convert " EVENTS " -o e.ndjson.gz && gzip -t e.ndjson.gz && reshare convert .",
    "reshare convert " EVENTS " -o e.ndjson.xz && reshare convert - <e.ndjson.xz",
    "reshare convert " EVENTS " -o e.ndjson.bz2 && reshare convert e.ndjson.bz2",
    "gzip <" EVENTS " >e.jsonl.gz && tar czf all.tgz ./e.jsonl.gz && reshare convert all.tgz",
    "cp " EVENTS
    " . && cmake -E tar cf all.zip --format=zip events.ndjson && reshare convert all.zip",
    "sed 's/^/\\xEF\\xBB\\xBF/; s/$/ \\r\\n/' " EVENTS " | reshare convert -",
    "iconv -f utf-8 -t utf-16 " EVENTS " | reshare convert - --encoding utf-16",
    "iconv -f utf-8 -t cp1252 " EVENTS " | reshare convert - --encoding windows-1252"};

START_TEST(events_come_through_every_container_unchanged) {
    g_autofree char *events = read_file(EVENTS);
    assert_output(journeys[_i], events);
}
END_TEST

START_TEST(ids_are_exact_times_may_be_text_and_unknown_keys_are_ignored) {
    write_file("e.ndjson",
               "{\"story\":7,\"mood\":{\"a\":[1]},\"user\":906543210987654321,"
               "\"via\":null,\"time\":\"1970-01-01T01:00:00.25+00:00\",\"type\":\"share\"}");
    assert_output("reshare convert e.ndjson", "{\"type\":\"share\",\"time\":3600.25,\"user\":"
                                              "\"906543210987654321\",\"story\":\"7\"}\n");
}
END_TEST

START_TEST(pythons_nan_is_missing_and_half_an_emoji_is_a_replacement_mark) {
    write_file("e.ndjson", "{\"type\":\"profile\",\"user\":\"a\",\"age\": NaN,\"likes\":-Infinity,"
                           "\"bio\":\"\\\"NaN \\\\ud83d \\ude00\\ud83d\\ude00\\ud83d\"}");
    assert_output("reshare convert e.ndjson --strict",
                  "{\"type\":\"profile\",\"user\":\"a\","
                  "\"bio\":\"\\\"NaN \\\\ud83d \uFFFD\U0001F600\uFFFD\"}\n");
}
END_TEST

START_TEST(input_order_breaks_ties_even_when_the_sort_spills) {
    must_run("seq 60000 | awk '{print \"s,\" $1 \",\" 9 - $1 %% 7}' >rows");
    must_run("(echo story,user,time; cat rows) | reshare convert - --memory 16M | cut -d'\"' -f10 "
             ">ours && sort -s -t, -k3,3n rows | cut -d, -f2 | cmp - ours");
}
END_TEST

static const char *const broken[][2] = {
    {"{\"type\":\"share\",", "broken JSON"},
    {"{\"type\":\"like\",\"user\":\"a\"}", "there is no event type \"like\""},
    {"{\"user\":\"a\"}", "an event is a map with a \"type\""},
    {"{\"type\":\"share\",\"user\":\"a\",\"story\":\"s\"}", "a share needs a time"},
    {"{\"type\":\"follow\",\"follower\":\"a\"}", "a follow needs a followee"},
    {"{\"type\":\"profile\",\"user\":9.06e+17}", "user: the id 9.06e+17 has lost digits"},
    {"{\"type\":\"profile\",\"user\":\"a\",\"age\":\"old\"}", "age: \"old\" is not a number"},
    {"{\"type\":\"story\",\"story\":\"caf\xE9\"}",
     "the text is not UTF-8; name its encoding with --encoding"}};

START_TEST(a_broken_record_costs_itself_alone_unless_strict) {
    g_autofree char *lines = g_strconcat("\n", broken[_i][0], "\n" GOOD, NULL);
    g_autofree char *message = g_strconcat("e.ndjson, line 2: ", broken[_i][1], NULL);
    write_file("e.ndjson", lines);
    g_auto(Outcome) outcome = run("reshare inspect e.ndjson --json");
    ck_assert(number_at(outcome.out, "shares") == 1 && number_at(outcome.out, "skipped") == 1);
    assert_contains(outcome.err, message);
    assert_refused("reshare inspect e.ndjson --strict", 1, message);
}
END_TEST

START_TEST(skips_are_counted_by_cause_and_only_the_first_few_named) {
    write_file("e.ndjson", GOOD "{\n{\n{\n{\n{}\n{}\n{\n");
    g_auto(Outcome) outcome = run("reshare inspect e.ndjson --json");
    ck_assert(number_at(outcome.out, "skipped_by_cause.broken JSON") == 5);
    ck_assert(number_at(outcome.out, "skipped_by_cause.not a valid event") == 2);
    ck_assert(strstr(outcome.err, "line 6") && !strstr(outcome.err, "line 7"));
}
END_TEST

START_TEST(msgpack_that_is_cut_short_keeps_its_whole_records) {
    must_run("reshare convert " EVENTS " -o e.msgpack && truncate -s -3 e.msgpack");
    assert_refused("reshare convert e.msgpack", 0, "the file ends inside record 8");
    assert_output("reshare convert e.msgpack | wc -l", "7\n");
}
END_TEST

static const char *const useless[][2] = {
    {"reshare inspect nowhere", "nowhere: No such file"},
    {"mkdir empty && reshare inspect empty", "empty holds no events: expected"},
    {"echo '{' | reshare inspect -", "no record could be read"},
    {"echo '[ {\"type\":\"share\"}]' | reshare inspect -", "one JSON list"},
    {"iconv -f utf-8 -t utf-16 " EVENTS " | reshare inspect -", "--encoding"},
    {"gzip <" EVENTS " | head -c 200 | reshare inspect -", "cannot unpack it"},
    {"mkdir d && ln -s . d/loop && reshare inspect d", "folders nest deeper than 32"}};

START_TEST(data_with_nothing_usable_says_what_is_wrong) {
    assert_refused(useless[_i][0], 1, useless[_i][1]);
}
END_TEST

START_TEST(hidden_files_and_folders_are_passed_over_in_archives_too) {
    write_file("d/e.ndjson", GOOD);
    write_file("d/._e.ndjson", GOOD);
    write_file("d/.ipynb_checkpoints/e.ndjson", GOOD);
    write_file("d/__MACOSX/e.ndjson", GOOD);
    assert_output("reshare convert d", GOOD);
    assert_output("tar cf - ./d | reshare convert -", GOOD);
}
END_TEST

void add_tests(TCase *tests) {
    add_test_for_each(tests, events_come_through_every_container_unchanged, journeys);
    tcase_add_test(tests, ids_are_exact_times_may_be_text_and_unknown_keys_are_ignored);
    tcase_add_test(tests, pythons_nan_is_missing_and_half_an_emoji_is_a_replacement_mark);
    tcase_add_test(tests, input_order_breaks_ties_even_when_the_sort_spills);
    add_test_for_each(tests, a_broken_record_costs_itself_alone_unless_strict, broken);
    tcase_add_test(tests, skips_are_counted_by_cause_and_only_the_first_few_named);
    tcase_add_test(tests, msgpack_that_is_cut_short_keeps_its_whole_records);
    add_test_for_each(tests, data_with_nothing_usable_says_what_is_wrong, useless);
    tcase_add_test(tests, hidden_files_and_folders_are_passed_over_in_archives_too);
}
