#include "engine/replay.h"

#include "base/notice.h"
#include "engine/prediction_writer.h"

typedef struct {
    const Replay *replay;
    const Scorer *scorer;
    Error *error;
} Printer;

static void format_rows(const void *context, size_t first, size_t end, Buffer *out) {
    const Printer *printer = context;
    for (size_t row = first; row < end; row++) {
        if (printer->scorer->predictions.items[row].p >= printer->replay->min_p) {
            prediction_write_json(printer->scorer, row, printer->replay->reasons, out);
        }
    }
}

static void print_batch(void *context, const Scorer *scorer) {
    Printer *printer = context;
    printer->scorer = scorer;
    if (!failed(printer->error)) {
        rows_write(scorer->rows.count, format_rows, printer, printer->replay->output,
                   printer->error);
    }
}

static void wait_for(const Event *event, Replay *replay, Tracker *tracker, Error *error) {
    if (pacer_delay(&replay->pacer, event) > 0) {
        tracker_flush(tracker);
        if (!failed(error) && output_flush(replay->output, error)) {
            pacer_sleep(MAX(pacer_delay(&replay->pacer, event), 0));
        }
    }
}

Tracker *replay_run(Replay replay, const Timeline *timeline, Error *error) {
    Printer printer = {.replay = &replay, .error = error};
    replay.tracking.on_batch = print_batch;
    replay.tracking.context = &printer;
    g_autoptr(Tracker) tracker = tracker_new(replay.model, replay.tracking, error);
    g_auto(TimelineCursor) cursor = timeline_open(timeline);
    cursor.task = "Replaying";
    for (Event event; !failed(error) && timeline_next(&cursor, &event, error);) {
        wait_for(&event, &replay, tracker, error);
        if (tracker_admit(tracker, &event, &timeline->catalog)) {
            tracker_apply(tracker, &event, &timeline->catalog);
            tracker_gather_all(tracker);
        }
    }
    if (failed(error)) {
        return NULL;
    }
    tracker_flush(tracker);
    tracker->options.context = NULL;
    scorecard_settle(tracker->scorecard, tracker_history(tracker),
                     nextafter(tracker->clock.latest, INFINITY));
    if (tracker->counts.evictions > 0) {
        notice("evicted %zu stories and %zu users in all", (size_t)tracker->counts.evicted_stories,
               (size_t)tracker->counts.evicted_users);
    }
    return failed(error) ? NULL : g_steal_pointer(&tracker);
}
