#include "stream/reading.h"

#include "base/notice.h"

enum { SKIPS_NAMED = 5 };

bool reading_add(Reading *reading, const Event *event, uint64_t rank, Error *error) {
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
