#include "stream/reading.h"

#include "base/notice.h"

enum { SKIPS_NAMED = 5, TIES_QUEUED = 64 };

static bool add_event(Reading *reading, const Event *event, uint64_t rank, Error *error) {
    if (is_tie(event->type) && event->user == event->source) {
        return true;
    }
    SortKey key = {event_moment(event), rank, STAGE_EVENT};
    if (reading->options.arrival_order) {
        key = (SortKey){0, reading->event_count, STAGE_EVENT};
    }
    reading->event_count++;
    if (event->type == EVENT_SHARE) {
        snapshots_note_share(reading->snapshots, event, key);
    }
    return spool_add(&reading->timeline->events, key, event, error);
}

bool reading_flush(Reading *reading, Error *error) {
    names_add_queued(&reading->timeline->catalog.users, &reading->followers);
    bool good = true;
    for (size_t i = 0; good && i < reading->ties.count; i++) {
        QueuedTie *tie = &reading->ties.items[i];
        tie->event.user = reading->followers.items[i].id;
        good = add_event(reading, &tie->event, tie->rank, error);
    }
    reading->ties.count = 0;
    name_queue_clear(&reading->followers);
    return good;
}

bool reading_add(Reading *reading, const Event *event, uint64_t rank, Error *error) {
    if (event->user != DEFERRED_ID) {
        return reading_flush(reading, error) && add_event(reading, event, rank, error);
    }
    names_queue(&reading->timeline->catalog.users, &reading->followers, reading->parser.follower);
    array_push(&reading->ties, (QueuedTie){*event, rank});
    bool borrows_text = event->id.length > 0;
    return (reading->ties.count < TIES_QUEUED && !borrows_text) || reading_flush(reading, error);
}

bool reading_skip(Reading *reading, const Input *input, const char *cause, Error *error) {
    if (input) {
        input_blame(input, error);
    }
    if (reading->options.strict) {
        return false;
    }
    ReadReport *report = &reading->timeline->report;
    if (report->skipped++ < SKIPS_NAMED) {
        notice("skipped %s", error->message);
    }
    size_t place = 0;
    while (place < report->skips.count && strcmp(report->skips.items[place].cause, cause) != 0) {
        place++;
    }
    array_slot(&report->skips, place, (Skip){cause, 0})->count++;
    error->kind = ERROR_NONE;
    return true;
}
