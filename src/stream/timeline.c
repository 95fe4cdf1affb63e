#include "stream/timeline.h"

#include "base/notice.h"
#include "stream/reading.h"

static const size_t DEFAULT_SORT_MEMORY = (size_t)64 << 20;

static bool read_file(void *context, const WalkedFile *file, Error *error) {
    static bool (*const readers[])(Reading *, const WalkedFile *, Error *) = {
        read_fakenewsnet_file, read_cascade_file, read_story_list_file, read_event_file,
        read_table_file};
    Reading *reading = context;
    ReadReport *report = &reading->timeline->report;
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        if (readers[i](reading, file, error) || failed(error)) {
            report->files++;
            return !failed(error);
        }
    }
    report->ignored_files++;
    return true;
}

static bool fail_empty(const ReadReport *report, char *const *paths, Error *error) {
    if (report->skipped > 0) {
        return fail(error, "%s: no record could be read; the first cause was: %s", paths[0],
                    report->skips.items[0].cause);
    }
    return fail(error,
                "%s holds no events: expected a FakeNewsNet folder, events (.ndjson or .msgpack), "
                "tables such as shares.csv, or cascades.txt",
                paths[0]);
}

static void give_notices(const ReadReport *report) {
    if (report->skipped > 0) {
        notice("skipped %zu broken record%s in all; `reshare inspect` counts them by cause",
               report->skipped, report->skipped == 1 ? "" : "s");
    }
    if (report->empty_retweet_files * 20 > report->retweet_files * 19) {
        notice("%zu of %zu retweet files are empty, as when the crawler's requests fail",
               report->empty_retweet_files, report->retweet_files);
    }
}

static bool read_paths(Reading *reading, char *const *paths, Error *error) {
    for (size_t i = 0; paths[i]; i++) {
        if (!walk_files(paths[i], reading->options.encoding, read_file, reading, error)) {
            return false;
        }
    }
    if (!reading_flush(reading, error)) {
        return false;
    }
    Timeline *timeline = reading->timeline;
    if (reading->event_count + snapshots_count(reading->snapshots) == 0) {
        return fail_empty(&timeline->report, paths, error);
    }
    give_notices(&timeline->report);
    names_close(&timeline->catalog.users);
    return snapshots_place(reading->snapshots, &timeline->events, &timeline->report.own_story_posts,
                           error) &&
           spool_seal(&timeline->events, error);
}

Timeline *timeline_read(char *const *paths, const ReadOptions *options, Error *error) {
    size_t memory = options->sort_memory ? options->sort_memory : DEFAULT_SORT_MEMORY;
    g_autoptr(Timeline) timeline = g_new0(Timeline, 1);
    timeline->events.sorter = sorter_new(memory);
    Reading reading = {.timeline = timeline,
                       .options = *options,
                       .json = json_parser_new(),
                       .parser = {.catalog = &timeline->catalog, .defers_followers = true},
                       .platforms = {.catalog = &timeline->catalog,
                                     .memory.room = options->sort_memory
                                                        ? MIN(memory, PLATFORM_ROOM_LIMIT)
                                                        : PLATFORM_ROOM_LIMIT},
                       .snapshots = snapshots_new(memory / 4),
                       .working_folder = g_get_current_dir()};
    bool good = read_paths(&reading, paths, error);
    json_parser_free(reading.json);
    event_parser_free(&reading.parser);
    array_free(&reading.ties);
    name_queue_free(&reading.followers);
    platforms_free(&reading.platforms);
    snapshots_free(reading.snapshots);
    g_free(reading.working_folder);
    map_free(&reading.tweets_read);
    map_free(&reading.stories_labelled);
    return good ? g_steal_pointer(&timeline) : NULL;
}

void timeline_free(Timeline *timeline) {
    catalog_free(&timeline->catalog);
    array_free(&timeline->report.skips);
    array_free(&timeline->report.half_times);
    spool_free(&timeline->events);
    map_free(&timeline->text_columns);
    g_free(timeline);
}

TimelineCursor timeline_open(const Timeline *timeline) {
    return (TimelineCursor){timeline, spool_open(&timeline->events), "Going through the events", 0,
                            timeline->events.count};
}

TimelineCursor timeline_open_without_ties(const Timeline *timeline) {
    TimelineCursor cursor = timeline_open(timeline);
    cursor.events.without_ties = true;
    cursor.total -= timeline->events.tie_count;
    return cursor;
}

bool timeline_next(TimelineCursor *cursor, Event *event, Error *error) {
    if (!spool_next(&cursor->events, event, error)) {
        return false;
    }
    progress_step(cursor->task, ++cursor->passed, cursor->total);
    CustomValue *custom = cursor->events.custom.items;
    size_t kept = 0;
    for (size_t i = 0; i < event->custom_count; i++) {
        uint64_t column = pair_key(event->type, custom[i].column);
        if (map_get(&cursor->timeline->text_columns, column) == MAP_ABSENT) {
            custom[kept++] = custom[i];
        }
    }
    event->custom_count = kept;
    return true;
}

void timeline_close(TimelineCursor *cursor) {
    spool_close(&cursor->events);
    progress_end();
}
