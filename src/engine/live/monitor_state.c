#include "engine/live/monitor_state.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "base/notice.h"
#include "stream/live/state_folder.h"
#include "stream/repeats.h"

enum {
    SNAPSHOT_VERSION = 1,
    LEAST_SNAPSHOT_GAP = 64 << 20,
    PREDICTION_EFFORT = 32, /* the bytes of journal that take as long to redo */
};

/* The payload of a FRAME_OF_SETTINGS. */
typedef struct {
    uint64_t model, memory;
    double today, alert_shares;
} Terms;

static Terms terms_of(const Monitor *monitor) {
    return (Terms){monitor->model->checksum, monitor->tracker->options.memory,
                   monitor->tracker->today, monitor->alert_shares};
}

static void record_terms(Monitor *monitor) {
    if (monitor->journal) {
        Terms terms = terms_of(monitor);
        journal_add(monitor->journal, (Frame){FRAME_OF_SETTINGS, {(char *)&terms, sizeof terms}});
    }
}

static void set_limits(Monitor *monitor, Terms terms) {
    tracker_set_memory(monitor->tracker, terms.memory);
    monitor->platforms.memory.room =
        MIN(monitor->tracker->options.memory / 16, PLATFORM_ROOM_LIMIT);
    monitor->tracker->today = terms.today;
    monitor->alert_shares = terms.alert_shares;
}

static char *copy_path(const Monitor *monitor, uint64_t checksum) {
    return g_strdup_printf("%s/model-%016" PRIx64, monitor->options.state, checksum);
}

static bool adopt_terms(Monitor *monitor, Terms terms, Error *error) {
    if (!monitor->model || monitor->model->checksum != terms.model) {
        g_autofree char *path = copy_path(monitor, terms.model);
        g_autoptr(Model) model = model_load(path, error);
        if (!model || !monitor_use_model(monitor, model, error)) {
            return false;
        }
        g_steal_pointer(&model)->checksum = terms.model;
    }
    set_limits(monitor, terms);
    return true;
}

static bool redo(void *context, Frame frame, Error *error) {
    Monitor *monitor = context;
    Terms terms;
    if (frame.kind == FRAME_OF_SETTINGS && frame.payload.length == sizeof terms) {
        memcpy(&terms, frame.payload.bytes, sizeof terms);
        return adopt_terms(monitor, terms, error);
    }
    if (!monitor->model || (frame.kind != FRAME_OF_JSON && frame.kind != FRAME_OF_PACKED)) {
        return fail(error, "a frame is out of place");
    }
    return monitor_redo(monitor, frame, error);
}

static void store_all(void *context, Store *store) {
    Monitor *monitor = context;
    uint32_t version = SNAPSHOT_VERSION;
    Terms terms = store->restoring ? (Terms){0} : terms_of(monitor);
    store_value(store, &version);
    if (version > SNAPSHOT_VERSION) {
        fail(store->error, "it was written by a newer reshare");
    }
    store_value(store, &terms);
    if (store->restoring && (failed(store->error) || !adopt_terms(monitor, terms, store->error))) {
        return;
    }
    recent_store(store, &monitor->platforms.memory);
    tracker_store(store, monitor->tracker);
    monitor->snapshot_predictions = monitor->tracker->counts.predictions;
}

static bool keep_copy(const Monitor *monitor, const Model *model, Error *error) {
    if (!monitor->journal) {
        return true;
    }
    g_autofree char *path = copy_path(monitor, model->checksum);
    return model_save(model, path, error) &&
           (state_sync_folder(monitor->options.state) ||
            fail(error, "cannot sync %s: %s", monitor->options.state, g_strerror(errno)));
}

/* Frees the model if it is the one in use, or on failure. */
static bool change_model(Monitor *monitor, Model *model, Error *error) {
    bool same = monitor->model && monitor->model->checksum == model->checksum;
    if (same || !keep_copy(monitor, model, error) || !monitor_use_model(monitor, model, error)) {
        model_free(model);
    }
    return !failed(error);
}

Monitor *monitor_start(MonitorOptions options, Error *error) {
    g_autoptr(Monitor) monitor = monitor_new(options);
    g_autoptr(Model) model = model_load(options.model_path, error);
    if (model && options.state) {
        monitor->journal =
            journal_open(options.state, (JournalOwner){monitor, store_all, redo}, error);
    }
    if (failed(error) || !change_model(monitor, g_steal_pointer(&model), error)) {
        return NULL;
    }
    set_limits(monitor, (Terms){0, options.memory, calendar_today(), options.alert_shares});
    record_terms(monitor);
    if (monitor->tracker->counts.events > 0) {
        notice("recovered %" PRIu64 " events from %s", monitor->tracker->counts.events,
               options.state);
    }
    return g_steal_pointer(&monitor);
}

static bool begin_snapshot(Monitor *monitor, Error *error) {
    tracker_flush(monitor->tracker);
    monitor->snapshot_predictions = monitor->tracker->counts.predictions;
    monitor->snapshot_model = monitor->model->checksum;
    return journal_begin_snapshot(monitor->journal, error);
}

static bool collect_snapshot(Monitor *monitor, bool wait) {
    if (!journal_collect_snapshot(monitor->journal, wait)) {
        return false;
    }
    g_autofree char *needed = copy_path(monitor, monitor->snapshot_model);
    g_autoptr(GDir) files = g_dir_open(monitor->options.state, 0, NULL);
    for (const char *name; monitor->snapshot_model && files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_strconcat(monitor->options.state, "/", name, NULL);
        if (g_regex_match_simple("^model-[0-9a-f]{16}$", name, 0, 0) && strcmp(path, needed) != 0) {
            unlink(path);
        }
    }
    return true;
}

bool monitor_warm(Monitor *monitor, const Timeline *timeline, Error *error) {
    Tracker *tracker = monitor->tracker;
    TrackerOptions live = tracker->options;
    tracker->options.sorted = true;
    tracker->options.since = INFINITY;
    g_auto(TimelineCursor) cursor = timeline_open(timeline);
    cursor.task = "Warming up";
    for (Event event; timeline_next(&cursor, &event, error);) {
        if (tracker_admit(tracker, &event, &timeline->catalog)) {
            event_is_repeat(&tracker->seen, &event, &timeline->catalog); /* the feed may overlap */
            tracker_apply(tracker, &event, &timeline->catalog);
        }
    }
    tracker->options = live;
    if (failed(error) || !monitor->journal) {
        return !failed(error);
    }
    return begin_snapshot(monitor, error) &&
           (collect_snapshot(monitor, true) || fail(error, "cannot keep the history of --warm"));
}

static void reload(Monitor *monitor) {
    Error error = {0};
    Model *model = model_load(monitor->options.model_path, &error);
    if (!model || !change_model(monitor, model, &error)) {
        monitor->failed_reloads++;
        notice("keeping the old model: %s", error.message);
        return;
    }
    monitor->reloads++;
    record_terms(monitor);
    notice("reloaded the model from %s", monitor->options.model_path);
}

/* Whether the work of redoing the journal has reached this fraction of what a snapshot is worth. */
static bool snapshot_is_due(const Monitor *monitor, double fraction) {
    const JournalStatus *status = journal_status(monitor->journal);
    uint64_t effort = status->bytes;
    uint64_t worth = monitor->options.snapshot_every;
    if (worth == 0) {
        uint64_t predictions = monitor->tracker->counts.predictions - monitor->snapshot_predictions;
        effort += predictions * PREDICTION_EFFORT;
        worth = MAX(LEAST_SNAPSHOT_GAP, status->snapshot_bytes);
    }
    return !status->snapshotting && (double)effort >= fraction * (double)worth;
}

void monitor_do_chores(Monitor *monitor) {
    if (monitor->reload_wanted) {
        monitor->reload_wanted = false;
        reload(monitor);
    }
    if (monitor->tracker->today != calendar_today()) {
        monitor->tracker->today = calendar_today();
        record_terms(monitor);
    }
    if (!monitor->journal) {
        return;
    }
    collect_snapshot(monitor, false);
    Error error = {0};
    if (snapshot_is_due(monitor, 1) && !begin_snapshot(monitor, &error)) {
        notice("%s", error.message);
    }
}

bool monitor_stop(Monitor *monitor, Error *error) {
    if (!monitor->journal || !journal_write(monitor->journal, true, error)) {
        return !failed(error);
    }
    collect_snapshot(monitor, true);
    bool between_records = monitor->pending_count == 0 && !monitor->gathering;
    if (between_records && snapshot_is_due(monitor, 1.0 / 16) && begin_snapshot(monitor, error)) {
        collect_snapshot(monitor, true);
    }
    return !failed(error);
}
