#include "engine/tracker.h"

#include <unistd.h>

#include "engine/eviction.h"
#include "features/upkeep.h"
#include "learn/narrowing.h"
#include "stream/repeats.h"

enum { REPEAT_WINDOW = 1000000 }; /* events */

static size_t default_memory(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) / 2;
}

void tracker_set_memory(Tracker *tracker, size_t memory) {
    memory = memory ? memory : default_memory();
    tracker->headroom = memory == tracker->options.memory ? tracker->headroom : 0;
    tracker->options.memory = memory;
    tracker->seen.room = MIN(memory / 32, (size_t)REPEAT_WINDOW * (NOTE_OVERHEAD + 12));
    tracker->scorecard->waiting_limit = memory / 16 / sizeof(WaitingRow);
}

Tracker *tracker_new(const Model *model, TrackerOptions options, Error *error) {
    g_autoptr(Tracker) tracker = g_new(Tracker, 1);
    *tracker = (Tracker){.options = options,
                         .scorecard =
                             scorecard_new(MAX(model->until, nextafter(options.since, -INFINITY))),
                         .clock = clock_start(),
                         .today = calendar_today()};
    tracker_set_memory(tracker, options.memory);
    tracker->scorer = scorer_new(model, &tracker->catalog, &tracker->options.groups, error);
    return tracker->scorer ? g_steal_pointer(&tracker) : NULL;
}

void tracker_free(Tracker *tracker) {
    g_clear_pointer(&tracker->scorer, scorer_free);
    scorecard_free(tracker->scorecard);
    catalog_free(&tracker->catalog);
    recent_free(&tracker->seen);
    array_free(&tracker->stories);
    array_free(&tracker->users);
    array_free(&tracker->custom);
    g_free(tracker);
}

/* A wild stamp would stop every fading count that it touched, so it becomes the present. */
static void keep_time(Tracker *tracker, Event *event) {
    StreamClock *clock = &tracker->clock;
    double stamp = event->time;
    double leap = tracker->options.sorted ? INFINITY : tracker->scorer->model->settings.horizon;
    tracker->counts.late += event_moment(event) < clock->latest && !isnan(stamp);
    if (clock_finds_wild(clock, stamp, leap, tracker->today)) {
        tracker->counts.wild++;
        event->time = clock->latest;
    }
    if (event->type == EVENT_SHARE) {
        clock_advance(clock, stamp, leap);
    }
}

static void adopt_user(Tracker *tracker, Id *user, const Catalog *names, double now) {
    if (*user != NO_ID) {
        Text name = names_text(&names->users, *user);
        *user = names_add(&tracker->catalog.users, name);
        if (*user == tracker->users.count) {
            tracker->headroom -= (int64_t)name.length;
        }
        *array_slot(&tracker->users, *user, now) = now;
    }
}

static void note_title(StoryNote *note, const Event *event) {
    Text title = event->title.length > 0 ? event->title : event->text;
    if (title.length == 0 || (event->title.length == 0 && note->title[0] != '\0')) {
        return;
    }
    const char *end;
    g_utf8_validate_len(title.bytes, MIN(title.length, TITLE_ROOM - 1), &end);
    memset(note->title, 0, TITLE_ROOM);
    memcpy(note->title, title.bytes, (size_t)(end - title.bytes));
}

static void adopt_story(Tracker *tracker, Event *event, const Catalog *names, double now) {
    Text name = names_text(&names->stories, event->story);
    event->story = names_add(&tracker->catalog.stories, name);
    if (event->story == tracker->stories.count) {
        tracker->headroom -= (int64_t)name.length;
    }
    StoryNote *note = array_slot(&tracker->stories, event->story, (StoryNote){0});
    note->touched = now;
    if (event->type != EVENT_REPLY) {
        note_title(note, event);
    }
}

/* Columns that the model does not know are left out, so they take no memory. */
static void adopt_custom(Tracker *tracker, Event *event, const Catalog *names) {
    tracker->custom.count = 0;
    for (size_t i = 0; i < event->custom_count; i++) {
        CustomValue custom = event->custom[i];
        custom.column =
            names_find(&tracker->catalog.columns, names_text(&names->columns, custom.column));
        if (custom.column != NO_ID) {
            array_push(&tracker->custom, custom);
        }
    }
    event->custom = tracker->custom.items;
    event->custom_count = tracker->custom.count;
}

bool tracker_admit(Tracker *tracker, const Event *event, const Catalog *names) {
    return !(is_tie(event->type) && event->user == event->source) &&
           (tracker->options.sorted || !event_is_repeat(&tracker->seen, event, names));
}

void tracker_apply(Tracker *tracker, const Event *given, const Catalog *names) {
    if (tracker->headroom < 0) {
        eviction_check(tracker);
    }
    Event event = *given;
    keep_time(tracker, &event);
    double now = fmax(tracker->clock.latest, event.type == EVENT_SHARE ? event.time : NAN);
    adopt_user(tracker, &event.user, names, now);
    adopt_user(tracker, &event.source, names, now);
    if (event.story != NO_ID) {
        adopt_story(tracker, &event, names, now);
    }
    adopt_custom(tracker, &event, names);
    size_t ties_before = tracker_history(tracker)->tie_of.count;
    const Share *share = scorer_apply(tracker->scorer, &event);
    if (share && share->time >= tracker->options.since) {
        scorecard_note_share(tracker->scorecard, tracker_history(tracker), share);
    }
    tracker->headroom -= eviction_growth(tracker, &event, ties_before);
    tracker->counts.events++;
}

/* A large share gets batches of its own, which score several times as fast as mixed ones. */
bool tracker_advance(Tracker *tracker, size_t limit) {
    Scorer *scorer = tracker->scorer;
    const Share *share = tracker_share(tracker);
    size_t left = tracker_history(tracker)->exposures.count - scorer->taken;
    if (!share || share->time < tracker->options.since || left == 0) {
        return false;
    }
    bool large = left >= NARROWING_ROWS;
    bool full = (large && scorer->rows.count > 0) || scorer_gather(scorer, limit) || large;
    if (full) {
        tracker_flush(tracker);
    }
    return full;
}

void tracker_flush(Tracker *tracker) {
    Scorer *scorer = tracker->scorer;
    if (scorer->rows.count > 0) {
        scorer_predict(scorer);
        scorecard_note_rows(tracker->scorecard, scorer);
        tracker->counts.predictions += scorer->rows.count;
        tracker->options.on_batch(tracker->options.context, scorer);
        rows_clear(&scorer->rows);
    }
    scorecard_settle(tracker->scorecard, tracker_history(tracker), tracker->clock.settled);
}

bool tracker_switch(Tracker *tracker, const Model *model, Error *error) {
    Scorer *scorer = scorer_new(model, &tracker->catalog, &tracker->options.groups, error);
    if (!scorer) {
        return false;
    }
    pipeline_inherit(scorer->pipeline, tracker->scorer->pipeline);
    scorer_free(tracker->scorer);
    scorecard_free(tracker->scorecard);
    tracker->scorer = scorer;
    tracker->scorecard = scorecard_new(model->until);
    tracker_set_memory(tracker, tracker->options.memory);
    return true;
}

void tracker_store(Store *store, Tracker *tracker) {
    store_names(store, &tracker->catalog.users);
    store_names(store, &tracker->catalog.stories);
    store_value(store, &tracker->clock);
    recent_store(store, &tracker->seen);
    store_array(store, &tracker->stories);
    store_array(store, &tracker->users);
    store_value(store, &tracker->counts);
    store_value(store, &tracker->weight);
    store_value(store, &tracker->headroom);
    scorecard_store(store, tracker->scorecard);
    pipeline_store(store, tracker->scorer->pipeline);
}
