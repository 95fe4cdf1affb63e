#include "support/support.h"

#include "base/random.h"

/* A story starts every 1,000 s, and has 8 sharers in its first 100 s. If they come late in that
 * time, 15 more follow, and otherwise 3; with `noise`, that many times a random factor. Nobody
 * shares twice. */
static void write_stories(size_t count, double noise) {
    g_autoptr(GString) text = g_string_new("story,user,time\n");
    Random random = random_stream(3, 0);
    for (size_t story = 0; story < count; story++) {
        bool rising = story % 2;
        double further = (rising ? 16 : 4) * exp2(noise * (3 + random_normal(&random))) - 1;
        for (size_t turn = 0; turn < 8 + (size_t)further; turn++) {
            size_t age = turn < 8 ? turn + (rising && turn > 0 ? 90 : 0) : 500;
            g_string_append_printf(text, "s%zu,u%zu-%zu,%zu\n", story, story, turn,
                                   1000 * story + age);
        }
    }
    g_string_append_printf(text, "last,u,%zu\n", 1000 * count);
    write_file("shares.csv", text->str);
}

#define PERIOD "--observe 100s --until 900s"

/* Growth is 2 or 4 bits at one size, so a line says 3 and is 1 off. IC and LT have no tie to go by,
 * so they say 0, and their error is (4 + 16) / 2. */
START_TEST(pace_tells_apart_what_size_cannot) {
    write_stories(100, 0);
    g_autofree char *json = output_of("reshare forecast shares.csv " PERIOD " --evaluate --json");
    ck_assert_double_eq(number_at(json, "stories.test"), 20);
    ck_assert_double_eq_tol(number_at(json, "msle.log-linear"), 1, 1e-6);
    ck_assert_double_eq_tol(number_at(json, "msle.ic"), 10, 1e-6);
    ck_assert_double_eq_tol(number_at(json, "msle.lt"), 10, 1e-6);
    ck_assert_double_lt(number_at(json, "msle.model"), 0.2);
}

/* No forecast can beat the noise, whose variance is 1/4. */
START_TEST(the_interval_holds_four_in_five) {
    write_stories(1500, 0.5);
    g_autofree char *json =
        output_of("reshare forecast shares.csv " PERIOD " --evaluate --runs 0 --json");
    ck_assert_double_eq_tol(number_at(json, "coverage_80"), 0.8, 0.07);
    ck_assert_double_eq_tol(number_at(json, "msle.model"), 0.29, 0.09);
}

/* Each story is then seen whole from the moment that it is known, and so has no further shares. */
START_TEST(shares_that_are_known_late_count_from_then) {
    write_stories(30, 0);
    must_run("awk -F, 'NR == 1 {print $0 \",known\"; next} "
             "{print $0 \",\" $3 - $3 %% 1000 + 700}' shares.csv > late.csv");
    g_autofree char *json = output_of("reshare forecast late.csv " PERIOD " --runs 0 --json");
    ck_assert_double_eq(number_at(json, "stories.0.time"), 800);
    ck_assert_double_eq(number_at(json, "stories.0.seen"), 11);
    ck_assert_double_eq(number_at(json, "stories.0.actual"), 0);
}

static void train_on_generated(void) {
    must_run("reshare generate -o d --layout events --users 300 --stories 100 && "
             "reshare convert d | grep -E 'type.:.(share|follow)' > all.ndjson && "
             "reshare train all.ndjson -o m --trees 10");
}

START_TEST(later_events_and_threads_change_no_forecast) {
    train_on_generated();
    must_run("head -n $(($(wc -l < all.ndjson) * 9 / 10)) all.ndjson > part.ndjson");
    static const char *const command =
        "reshare forecast %s.ndjson --model m --json --threads %d | tr '{' '\\n' | head -40";
    g_autofree char *whole = output_of(command, "all", 1);
    g_autofree char *part = output_of(command, "part", 2);
    assert_contains(whole, "\"simulated\":");
    ck_assert(strcmp(whole, part) == 0);
}

START_TEST(stopping_everyone_leaves_only_the_shares_from_outside) {
    train_on_generated();
    g_autofree char *json = output_of(
        "reshare forecast all.ndjson --model m --json --without $(grep -o '\"user\":\"[^\"]*' "
        "all.ndjson | cut -c9- | sort -u | paste -sd,)");
    size_t lowered = 0;
    for (size_t story = 0; story < 100; story++) {
        g_autofree char *further = g_strdup_printf("stories.%zu.further", story);
        g_autofree char *without = g_strdup_printf("stories.%zu.without", story);
        ck_assert_double_le(number_at(json, without), number_at(json, further));
        lowered += number_at(json, without) < number_at(json, further) / 2;
    }
    ck_assert_uint_gt(lowered, 10);
    assert_refused("reshare forecast all.ndjson --model m --without nobody", 1,
                   "no user \"nobody\"");
    assert_refused("reshare forecast all.ndjson --model m --ties both", 2, "brings its own");
}

/* Two shares came in the later half of its 100 s, and its age is to double twice. */
START_TEST(tiny_data_gets_a_rule_of_thumb) {
    write_file("cascades.txt", "a 0,b 10,c 60,d 100,\n");
    g_auto(Outcome) outcome = run("reshare forecast cascades.txt --ahead 300s --json");
    ck_assert_double_eq(number_at(outcome.out, "stories.0.seen"), 4);
    ck_assert_double_eq_tol(number_at(outcome.out, "stories.0.further"), 2.25 * 2, 0.01);
    assert_contains(outcome.out, "\"low\":null");
    assert_contains(outcome.err, "rule of thumb");
    g_autofree char *json =
        output_of("reshare forecast cascades.txt --observe 10s --until 60s --json");
    ck_assert_double_eq(number_at(json, "stories.0.seen"), 2);
    ck_assert_double_eq(number_at(json, "stories.0.actual"), 1);
}

START_TEST(a_question_that_makes_no_sense_is_refused) {
    write_stories(12, 0);
    assert_refused("reshare forecast shares.csv --observe 2d", 2, "must be later than --observe");
    assert_refused("reshare forecast shares.csv --observe 0.5s", 2, "from 1s");
    assert_refused("reshare forecast shares.csv --ahead 1h --until 2h", 2, "from the data's end");
    assert_refused("reshare forecast shares.csv --evaluate", 1, "Try a shorter --until");
    assert_refused("reshare forecast shares.csv --without u", 1, "needs the simulation");
    write_file("follows.csv", "follower,followee\na,b\n");
    assert_refused("reshare forecast follows.csv", 1, "no shares");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, pace_tells_apart_what_size_cannot);
    tcase_add_test(tests, the_interval_holds_four_in_five);
    tcase_add_test(tests, shares_that_are_known_late_count_from_then);
    tcase_add_test(tests, later_events_and_threads_change_no_forecast);
    tcase_add_test(tests, stopping_everyone_leaves_only_the_shares_from_outside);
    tcase_add_test(tests, tiny_data_gets_a_rule_of_thumb);
    tcase_add_test(tests, a_question_that_makes_no_sense_is_refused);
}
