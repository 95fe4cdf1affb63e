#include "cli/demo_feed.h"

#include <unistd.h>

struct DemoFeed {
    Timeline *timeline;
    Address address;
    char *token;
    Pacer pacer;
    GThread *thread;
    gint stopped;
};

/* It fails only because the server has stopped, which says why itself. */
static void *play(void *context) {
    DemoFeed *feed = context;
    Error error = {0};
    int probe;
    while ((probe = address_connect(&feed->address, &(Error){0})) < 0) {
        if (g_atomic_int_get(&feed->stopped)) {
            return NULL;
        }
        pacer_sleep(0.05);
    }
    close(probe);
    g_auto(TimelineCursor) events = timeline_open(feed->timeline);
    events.task = NULL; /* the terminal is the server's */
    sender_run(&events, &feed->address, feed->token, feed->pacer, &error);
    return NULL;
}

DemoFeed *demo_feed_new(const char *data, const char *address, Pacer pacer, Error *error) {
    g_autoptr(DemoFeed) feed = g_new0(DemoFeed, 1);
    feed->pacer = pacer;
    feed->timeline = timeline_read((char *[]){(char *)data, NULL}, &(ReadOptions){0}, error);
    if (!feed->timeline || !address_parse(address, &feed->address, error) ||
        !token_read(NULL, &feed->token, error)) {
        return NULL;
    }
    feed->thread = g_thread_new("feed", play, feed);
    return g_steal_pointer(&feed);
}

void demo_feed_free(DemoFeed *feed) {
    g_atomic_int_set(&feed->stopped, true);
    g_clear_pointer(&feed->thread, g_thread_join);
    g_clear_pointer(&feed->timeline, timeline_free);
    g_free(feed->token);
    g_free(feed);
}
