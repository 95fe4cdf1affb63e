/* DATA, read once and held as one time-ordered stream of events. Its memory is the names of users
 * and stories plus a sort buffer; the rest waits in a temporary file.
 *
 *     g_auto(TimelineCursor) cursor = timeline_open(timeline);
 *     while (timeline_next(&cursor, &event, error)) { ... }
 *     return !failed(error);
 */
#pragma once

#include "base/map.h"
#include "stream/spool.h"

/* A zero takes the default. */
typedef struct {
    const char *encoding;
    bool strict;        /* a broken record is a failure, not a skip */
    bool arrival_order; /* events stay in the order read */
    size_t sort_memory; /* bytes */
} ReadOptions;

typedef struct {
    const char *cause; /* a constant */
    size_t count;
} Skip;

/* What reading met, besides events. */
typedef struct {
    size_t files, ignored_files;
    size_t skipped;
    ARRAY(Skip) skips;
    size_t retweet_files, empty_retweet_files;
    size_t follow_lists, capped_follow_lists;
    size_t own_story_posts; /* timeline tweets left out because they share the data's stories */
    size_t listed_tweets;   /* tweet ids in FakeNewsNet's dataset/ tables */
    Floats half_times; /* for each story there, seconds from its first tweet to its middle one */
    bool from_live_platform;
} ReadReport;

typedef struct {
    Catalog catalog; /* its users are closed */
    ReadReport report;
    Spool events;
    Map text_columns; /* pair_key(type, column) of custom columns that turned out to hold text */
} Timeline;

/* `paths` ends with NULL. Data without any event is a failure. */
Timeline *timeline_read(char *const *paths, const ReadOptions *options, Error *error);
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

typedef struct {
    const Timeline *timeline;
    SpoolCursor events;
    const char *task; /* what its progress bar says, which the caller may change; NULL for none */
    size_t passed, total;
} TimelineCursor;

TimelineCursor timeline_open(const Timeline *timeline);

/* The same, but follows and unfollows are left out, and cost next to nothing. */
TimelineCursor timeline_open_without_ties(const Timeline *timeline);

/* The next event, valid until the next call. False at the end and on failure. */
bool timeline_next(TimelineCursor *cursor, Event *event, Error *error);

void timeline_close(TimelineCursor *cursor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TimelineCursor, timeline_close)
