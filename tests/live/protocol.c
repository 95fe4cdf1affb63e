/* Bad records, limits and tokens. */

#include "support/live.h"

#include <signal.h>
#include <sys/socket.h>

#define SHARE(time, user)                                                                          \
    "{\"type\":\"share\",\"time\":" #time ",\"user\":\"" user "\",\"story\":\"s\"}\n"
#define FOLLOW "{\"type\":\"follow\",\"follower\":\"a\",\"followee\":\"b\"}\n"
#define UNFOLLOW "{\"type\":\"unfollow\",\"follower\":\"a\",\"followee\":\"b\"}\n"
#define TOKEN "0123456789abcdef"

static void assert_error(Client *client, const char *cause) {
    g_autofree char *line = client_await(client, "error");
    ck_assert_ptr_nonnull(line);
    assert_contains(line, cause);
}

START_TEST(a_bad_record_gets_an_error_and_the_connection_goes_on) {
    g_auto(Served) server = serve(SERVE);
    g_auto(Client) client = client_connect(server.feed);
    g_autofree char *deep = g_strnfill(5000, '[');
    g_autofree char *overlong = g_strnfill((8 << 20) + 1, 'x');
    const char *const cases[][2] = {{"{\"type\":\"share\",\"user\":\"a\"}", "needs a time"},
                                    {"{\"type\":\"shout\"}", "\"record\":2,"},
                                    {"{\"type\":", "broken JSON"},
                                    {"[1]", "is a map"},
                                    {"{\"type\":\"\xFF\"}", "not UTF-8"},
                                    {"{\"type\":\"subscribe\",\"min_p\":7}", "min_p"},
                                    {deep, "broken JSON"},
                                    {overlong, "limit of 8388608 bytes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        client_send(&client, cases[i][0]);
        client_send(&client, "\r\n\n");
        assert_error(&client, cases[i][1]);
    }
    client_send(&client, SHARE(1, "a"));
    ck_assert_int_eq(client_sync(&client, "events"), 1);
    ck_assert_int_eq(client_sync(&client, "rejected"), G_N_ELEMENTS(cases));
}
END_TEST

START_TEST(received_is_applied_plus_duplicate_plus_rejected_plus_ignored) {
    g_auto(Served) server = serve(SERVE);
    g_auto(Client) client = client_connect(server.feed);
    client_send(&client, SHARE(1, "a") SHARE(1, "a") SHARE(2, "a") "nonsense\n");
    client_send(&client, FOLLOW FOLLOW UNFOLLOW FOLLOW "{\"limit\":{\"track\":5}}\n");
    client_send(&client, "{\"type\":\"post\",\"id\":7,\"time\":3,\"user\":\"a\"}\n"
                         "{\"type\":\"post\",\"id\":\"7\",\"time\":4,\"user\":\"a\"}\n");
    client_sync(&client, "events");
    ck_assert_int_eq(served_metric(&server, "events_received_total"), 11);
    ck_assert_int_eq(served_metric(&server, "events_applied_total"), 6);
    ck_assert_int_eq(served_metric(&server, "events_duplicate_total"), 3);
    ck_assert_int_eq(served_metric(&server, "events_rejected_total"), 1);
    ck_assert_int_eq(served_metric(&server, "events_ignored_total"), 1);
    ck_assert_int_eq(served_metric(&server, "follows"), 1);
}
END_TEST

START_TEST(a_last_line_needs_no_newline) {
    g_auto(Served) server = serve(SERVE);
    g_auto(Client) client = client_connect(server.feed);
    client_send(&client, "\xEF\xBB\xBF" SHARE(1, "a") "{\"type\":\"sync\"}");
    shutdown(client.descriptor, SHUT_WR);
    g_autofree char *ack = client_await(&client, "ack");
    assert_contains(ack, "\"events\":1,");
    ck_assert(!client_receive(&client));
}
END_TEST

static bool has_bytes(const Client *client, const char *part) {
    return memmem(client->unread->str, client->unread->len, part, strlen(part));
}

START_TEST(msgpack_that_promises_too_much_is_refused_at_its_header) {
    g_auto(Served) server = serve(SERVE);
    g_auto(Client) client = client_connect(server.feed);
    client_send(&client, "\x81\xA1k\xC1"
                         "\x81\xA4type\xA4sync"
                         "\x81\xA1k\xDD\xFF\xFF\xFF\xFF");
    while (client_receive(&client)) {
    }
    ck_assert(has_bytes(&client, "broken msgpack") && has_bytes(&client, "\xA3"
                                                                         "ack"));
    ck_assert(has_bytes(&client, "longer than the limit"));
}
END_TEST

START_TEST(a_web_page_cannot_post_events) {
    g_auto(Served) server = serve(SERVE);
    g_auto(Client) client = client_connect(server.feed);
    client_send(&client, "POST / HTTP/1.1\r\nContent-Type: text/plain\r\n\r\n" SHARE(1, "a"));
    assert_error(&client, "--http");
    ck_assert_ptr_null(client_await(&client, "ack"));
    ck_assert_int_eq(served_metric(&server, "events_applied_total"), 0);
}
END_TEST

START_TEST(a_subscriber_that_does_not_read_is_cut_off_and_delays_nobody) {
    g_auto(Served) server = serve(SERVE "--listen feed.sock --backlog 300K");
    g_auto(Client) idle = client_connect(server.feed);
    g_auto(Client) busy = client_connect(server.feed);
    client_subscribe(&idle, "");
    client_subscribe(&busy, "");
    g_autofree char *stream = read_file(EVENTS);
    g_autofree char *expected = replayed(EVENTS, "");
    for (size_t line = 0, lines = line_count(stream); line < lines; line += 200) {
        client_send_text(&busy, lines_of(stream, line, line + 200));
        client_sync(&busy, "events");
    }
    assert_same_lines(busy.predictions->str, expected);
    ck_assert_int_eq(served_metric(&server, "subscribers_cut_off_total"), 1);
    ck_assert_int_eq(served_metric(&server, "subscribers"), 1);
}
END_TEST

START_TEST(a_client_past_the_limit_is_told_so) {
    g_auto(Served) server = serve(SERVE);
    Client clients[257];
    for (size_t i = 0; i < G_N_ELEMENTS(clients); i++) {
        clients[i] = client_connect(server.feed);
    }
    assert_error(&clients[256], "256 connections");
    ck_assert_int_eq(client_sync(&clients[255], "events"), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(clients); i++) {
        client_free(&clients[i]);
    }
    ck_assert_int_eq(served_metric(&server, "connections_refused_total"), 1);
}
END_TEST

START_TEST(a_host_without_a_port_is_not_taken_for_a_path) {
    assert_refused("reshare serve --model " MODEL " --listen localhost", 2, "is host:port");
    assert_refused("reshare serve --model " MODEL " --listen 0 --http 127.0.0.1", 2,
                   "is host:port");
}
END_TEST

START_TEST(an_address_beyond_loopback_needs_a_token) {
    g_unsetenv("RESHARE_TOKEN");
    assert_refused("reshare serve --model none --listen 0.0.0.0:0", 2, "needs a token");
    assert_refused("reshare serve --model none --listen :0 --http [::]:0", 2, "needs a token");
    assert_refused("RESHARE_TOKEN=short reshare serve --model none --listen :0", 2,
                   "16 characters");
    assert_refused("reshare serve --model none --listen :70000", 2, "host:port");
}
END_TEST

START_TEST(with_a_token_nothing_is_taken_or_shown_without_it) {
    write_file("token", TOKEN "\r\n");
    g_auto(Served) server = serve(SERVE "--token-file token");
    const char *const greetings[] = {SHARE(1, "a"), "{\"type\":\"subscribe\"}\n", "junk\n",
                                     "{\"type\":\"auth\",\"token\":\"" TOKEN TOKEN "\"}\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(greetings); i++) {
        g_auto(Client) stranger = client_connect(server.feed);
        client_send(&stranger, greetings[i]);
        client_send(&stranger, "{\"type\":\"sync\"}\n");
        assert_error(&stranger, "token");
        ck_assert_ptr_null(client_await(&stranger, "ack"));
    }
    write_file("one.ndjson", SHARE(2, "b"));
    g_autofree char *feed = g_strdup_printf("reshare replay one.ndjson --to %s", server.feed);
    assert_refused(feed, 1, "token");
    must_run("%s --token-file token", feed);
    g_autofree char *refused = served_get(&server, "/metrics", "Authorization: Bearer wrong\r\n");
    g_autofree char *bearer =
        served_get(&server, "/metrics", "Authorization: Bearer " TOKEN "\r\n");
    g_autofree char *basic =
        served_get(&server, "/", "Authorization: Basic eDowMTIzNDU2Nzg5YWJjZGVm\r\n");
    assert_contains(refused, " 401 ");
    assert_contains(bearer, "\nreshare_events_applied_total 1\n");
    assert_contains(basic, " 200 ");
}
END_TEST

START_TEST(a_socket_file_is_taken_over_only_from_a_dead_server) {
    g_auto(Served) first = serve("--model " MODEL " --listen feed.sock");
    assert_refused("reshare serve --model " MODEL " --listen feed.sock", 1, "in use");
    served_end(&first, SIGKILL);
    g_auto(Served) second = serve("--model " MODEL " --listen feed.sock");
    write_file("notes", "mine");
    assert_refused("reshare serve --model " MODEL " --listen notes", 1, "in use");
    g_autofree char *notes = read_file("notes");
    ck_assert_str_eq(notes, "mine");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_bad_record_gets_an_error_and_the_connection_goes_on);
    tcase_add_test(tests, received_is_applied_plus_duplicate_plus_rejected_plus_ignored);
    tcase_add_test(tests, a_last_line_needs_no_newline);
    tcase_add_test(tests, msgpack_that_promises_too_much_is_refused_at_its_header);
    tcase_add_test(tests, a_web_page_cannot_post_events);
    tcase_add_test(tests, a_subscriber_that_does_not_read_is_cut_off_and_delays_nobody);
    tcase_add_test(tests, a_client_past_the_limit_is_told_so);
    tcase_add_test(tests, a_host_without_a_port_is_not_taken_for_a_path);
    tcase_add_test(tests, an_address_beyond_loopback_needs_a_token);
    tcase_add_test(tests, with_a_token_nothing_is_taken_or_shown_without_it);
    tcase_add_test(tests, a_socket_file_is_taken_over_only_from_a_dead_server);
}
