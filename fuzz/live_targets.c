/* The server's wire protocol and its state folder. No socket is opened. */

#include "base/leftovers.h"
#include "engine/live/monitor_state.h"
#include "stream/live/control.h"
#include "targets.h"
#include "web/story_view.h"

enum { SHORT_LIMIT = 2048, SHORT_MEMORY = 16 << 10, AMPLE_MEMORY = 1 << 30 };

static Monitor *start_monitor(const char *state, size_t memory, Error *error) {
    return monitor_start((MonitorOptions){.model_path = "seeds/sharing-model/gbt.model",
                                          .state = state,
                                          .memory = memory,
                                          .alert_shares = 2},
                         error);
}

static void take_message(Monitor *monitor, Connection *connection, Text bytes, Error *error) {
    g_auto(Decoder) decoder = {0};
    WireSyntax syntax = connection->inbox.syntax;
    Message message;
    if (!message_decode(&decoder, syntax, bytes, &message, error)) {
        connection_complain(connection, 1, error->message);
    } else if (is_control(&message)) {
        control_obey(connection, &message, NULL, error);
        control_acknowledge(connection);
    } else {
        char kind = syntax == SYNTAX_PACKED ? FRAME_OF_PACKED : FRAME_OF_JSON;
        monitor_redo(monitor, (Frame){kind, bytes}, error);
    }
}

/* False once the connection cannot go on. */
static bool take_messages(Monitor *monitor, Connection *connection, Error *error) {
    for (;;) {
        Text message;
        InboxResult result = inbox_peek(&connection->inbox, SHORT_LIMIT, &message);
        if (result == INBOX_MESSAGE) {
            take_message(monitor, connection, message, error);
            inbox_drop(&connection->inbox);
        } else if (result != INBOX_TOO_LONG || connection->inbox.syntax == SYNTAX_PACKED) {
            return result == INBOX_NEEDS_MORE;
        }
    }
}

/* What the dashboard would ask of them. */
static void view_stories(const Tracker *tracker) {
    const History *history = tracker_history(tracker);
    g_auto(Buffer) json = {0};
    for (Id story = 0; story < history->stories.count; story++) {
        if (history->stories.items[story].shares.count > 0) {
            story_view_write(tracker, story, &json);
        }
    }
    g_assert(json.count == 0 || g_utf8_validate_len(json.items, json.count, NULL));
}

/* The bytes arrive in pieces of many sizes. Half of the inputs make the monitor evict. */
static void receive(G_GNUC_UNUSED const char *path, Text bytes, Error *error) {
    g_autoptr(Monitor) monitor =
        start_monitor(NULL, bytes.length % 2 ? SHORT_MEMORY : AMPLE_MEMORY, error);
    g_assert(monitor);
    Connection connection = {.outbox = evbuffer_new(), .trusted = true};
    Inbox *inbox = &connection.inbox;
    do {
        size_t size = MIN(bytes.length, 1 + bytes.length * 7 % 97);
        memcpy(inbox_room(inbox, size + 1), size ? bytes.bytes : "", size);
        inbox->bytes.count += size;
        inbox->ended = size == 0;
        bytes = text_after(bytes, size);
    } while (take_messages(monitor, &connection, error) && !inbox->ended);
    tracker_flush(monitor->tracker);
    view_stories(monitor->tracker);
    buffer_free(&inbox->bytes);
    buffer_free(&connection.story);
    decoder_free(&connection.repacker);
    evbuffer_free(connection.outbox);
}

static void store_number(void *number, Store *store) {
    store_value(store, (uint64_t *)number);
}

static bool ignore_frame(G_GNUC_UNUSED void *context, G_GNUC_UNUSED Frame frame,
                         G_GNUC_UNUSED Error *error) {
    return true;
}

static void recover(const char *path, Text bytes, Error *error) {
    remove_tree("state");
    target_write(path, bytes);
    JournalOwner owner = {&(uint64_t){0}, store_number, ignore_frame};
    Journal *journal = journal_open("state", owner, error);
    if (journal) {
        journal_free(journal);
    }
}

/* A snapshot holds raw structures, so its checksums must stop all damage before it is used. To the
 * loader, damage is therefore an early end, here after any byte that the input picks. */
static void restore(G_GNUC_UNUSED const char *path, Text bytes, Error *error) {
    static Buffer payload;
    if (payload.count == 0) {
        g_autoptr(GMappedFile) file = g_mapped_file_new("warm.snapshot", false, NULL);
        Text frames = {g_mapped_file_get_contents(file), g_mapped_file_get_length(file)};
        for (Frame frame; frame_take(&frames, &frame);) {
            buffer_add_text(&payload, frame.payload);
        }
    }
    g_assert(payload.count > 0);
    bool whole = text_is(bytes, "whole");
    Text sound = {payload.items, whole ? payload.count : text_hash(bytes) % payload.count};
    g_auto(Buffer) file = {0};
    frame_add(&file, (Frame){'S', sound});
    target_write("warm/snapshot-00000002", buffer_text(&file));
    g_autoptr(Monitor) monitor = start_monitor("warm", AMPLE_MEMORY, error);
    g_assert(whole == (monitor != NULL));
}

const Target live_targets[] = {{"wire", NULL, receive},
                               {"journal", "state/journal-00000001", recover},
                               {"snapshot", NULL, restore},
                               {0}};
