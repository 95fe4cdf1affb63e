#include "stream/live/sender.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "base/notice.h"
#include "base/pack.h"
#include "stream/event_writer.h"

enum { SEND_SIZE = 64 * 1024, RECEIVE_SIZE = 4096 };

typedef struct {
    int descriptor;
    Buffer out, in;
    Unpacker unpacker;
    Packed reply;
    size_t reply_size;
} Link;

static bool send_all(Link *link, Error *error) {
    for (Text rest = buffer_text(&link->out); rest.length > 0;) {
        ssize_t sent =
            TEMP_FAILURE_RETRY(send(link->descriptor, rest.bytes, rest.length, MSG_NOSIGNAL));
        if (sent < 0) {
            return fail(error, "the server hung up: %s", g_strerror(errno));
        }
        rest = text_after(rest, (size_t)sent);
    }
    link->out.count = 0;
    return true;
}

static bool receive(Link *link, Error *error) {
    if (link->reply_size > 0) {
        link->in.count -= link->reply_size;
        memmove(link->in.items, link->in.items + link->reply_size, link->in.count);
    }
    for (;;) {
        Text rest = buffer_text(&link->in);
        UnpackResult result = unpack_next(&link->unpacker, &rest, &link->reply);
        if (result == UNPACKED && packed_member(link->reply, "type")) {
            link->reply_size = link->in.count - rest.length;
            return true;
        }
        if (result != UNPACK_NEEDS_MORE) {
            return fail(error, "it answers %.*s", TEXT_SHOWN(buffer_text(&link->in)));
        }
        ssize_t count = TEMP_FAILURE_RETRY(
            read(link->descriptor, buffer_room(&link->in, RECEIVE_SIZE), RECEIVE_SIZE));
        if (count <= 0) {
            return fail(error, "the server hung up before it acknowledged the events");
        }
        link->in.count += (size_t)count;
    }
}

/* Sends a control message, and waits for the reply of the type `wanted`. */
static bool ask(Link *link, const char *type, const char *token, const char *wanted, Error *error) {
    pack_map(&link->out, NULL, token ? 2 : 1);
    pack_text(&link->out, "type", text_of(type));
    if (token) {
        pack_text(&link->out, "token", text_of(token));
    }
    for (bool good = send_all(link, error); good && receive(link, error);) {
        Text message = packed_text(link->reply, "message");
        if (text_is(packed_text(link->reply, "type"), wanted)) {
            return true;
        }
        if (packed_member(link->reply, "closing")) {
            return fail(error, "%.*s", (int)message.length, message.bytes);
        }
        notice("the server says: %.*s", (int)message.length, message.bytes);
    }
    return false;
}

static bool send_events(Link *link, TimelineCursor *events, Pacer *pacer, Error *error) {
    for (Event event; timeline_next(events, &event, error);) {
        double delay = pacer_delay(pacer, &event);
        if ((delay > 0 || link->out.count >= SEND_SIZE) && !send_all(link, error)) {
            return false;
        }
        /* The wait ends early if the server hangs up. */
        if (delay > 0 && poll(&(struct pollfd){link->descriptor, POLLRDHUP, 0}, 1,
                              (int)MIN(ceil(delay * 1000), INT_MAX)) > 0) {
            return fail(error, "the server hung up");
        }
        event_write(&link->out, &event, &events->timeline->catalog, true, NULL);
    }
    return !failed(error);
}

static bool check_ack(Packed ack, Error *error) {
    double rejected = packed_number(ack, "rejected");
    notice("the server has %.0f events, of which it had %.0f already", packed_number(ack, "events"),
           packed_number(ack, "duplicate"));
    return rejected == 0 || fail(error, "the server rejected %.0f events", rejected);
}

bool sender_run(TimelineCursor *events, const Address *address, const char *token, Pacer pacer,
                Error *error) {
    Link link = {.descriptor = address_connect(address, error)};
    if (link.descriptor < 0) {
        return false;
    }
    bool good = ask(&link, "auth", token, "authenticated", error) &&
                send_events(&link, events, &pacer, error) &&
                ask(&link, "sync", NULL, "ack", error) && check_ack(link.reply, error);
    close(link.descriptor);
    buffer_free(&link.out);
    buffer_free(&link.in);
    unpacker_free(&link.unpacker);
    return good || fail_at(error, "%s", address->name);
}
