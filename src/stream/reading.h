/* What the readers of all formats share while timeline_read() runs. */
#pragma once

#include "base/walk.h"
#include "stream/event_parser.h"
#include "stream/platforms.h"
#include "stream/snapshots.h"
#include "stream/timeline.h"

typedef struct {
    Event event;
    uint64_t rank;
} QueuedTie;

typedef struct {
    Timeline *timeline;
    ReadOptions options;
    JsonParser *json;
    EventParser parser;
    ARRAY(QueuedTie) ties; /* each waits for the id of its follower */
    NameQueue followers;
    Platforms platforms;
    Snapshots *snapshots;
    char *working_folder;
    size_t event_count;
    size_t cascade_count;
    Map tweets_read;      /* FakeNewsNet repeats a tweet inside each of its retweets */
    Map stories_labelled; /* by their FakeNewsNet folder */
} Reading;

/* Adds an event at its own moment. Among events of one moment, a lower `rank` goes first. */
bool reading_add(Reading *reading, const Event *event, uint64_t rank, Error *error);

/* Adds the events that still wait. Call it after the last file. */
bool reading_flush(Reading *reading, Error *error);

/* Counts the failure in `error` as one skipped record, and clears it; under --strict it stays a
 * failure. `cause` is a constant. `input` is NULL if the message already names the file. */
bool reading_skip(Reading *reading, const Input *input, const char *cause, Error *error);

/* Each reads a file if it is in that format, and says whether it was. Failure is in `error`. */
bool read_fakenewsnet_file(Reading *reading, const WalkedFile *file, Error *error);
bool read_story_list_file(Reading *reading, const WalkedFile *file, Error *error);
bool read_cascade_file(Reading *reading, const WalkedFile *file, Error *error);
bool read_event_file(Reading *reading, const WalkedFile *file, Error *error);
bool read_table_file(Reading *reading, const WalkedFile *file, Error *error);
