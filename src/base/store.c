#include "base/store.h"

#include <errno.h>

#include "base/notice.h"
#include "base/output.h"

enum { PAYLOAD_SIZE = 256 * 1024, FRAME_OF_STORE = 'S' };

static void write_frame(Store *store) {
    frame_add(&store->frame, (Frame){FRAME_OF_STORE, buffer_text(&store->payload)});
    if (!failed(store->error) &&
        !write_fully(store->descriptor, store->frame.items, store->frame.count)) {
        fail(store->error, "%s", g_strerror(errno));
    }
    store->payload.count = store->frame.count = 0;
}

static void copy_out(Store *store, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        size_t part = MIN(size - done, PAYLOAD_SIZE - store->payload.count);
        buffer_add(&store->payload, bytes + done, part);
        done += part;
        if (store->payload.count == PAYLOAD_SIZE) {
            write_frame(store);
        }
    }
}

static void fail_damaged(Store *store) {
    fail(store->error, "damaged at offset %zu", store->file.length - store->unread_frames.length);
}

static void copy_in(Store *store, char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        Frame frame;
        if (failed(store->error)) {
            memset(bytes, 0, size);
            return;
        }
        if (store->unread_payload.length > 0) {
            size_t part = MIN(size - done, store->unread_payload.length);
            memcpy(bytes + done, store->unread_payload.bytes, part);
            store->unread_payload = text_after(store->unread_payload, part);
            done += part;
        } else if (frame_take(&store->unread_frames, &frame)) {
            store->unread_payload = frame.payload;
            progress("Restoring", store->file.length - store->unread_frames.length,
                     store->file.length);
        } else {
            fail_damaged(store);
        }
    }
}

static void copy(Store *store, void *bytes, size_t size) {
    if (store->restoring) {
        copy_in(store, bytes, size);
    } else {
        copy_out(store, bytes, size);
    }
}

static void agree_on_size(Store *store, size_t size) {
    uint32_t stored = (uint32_t)size;
    copy(store, &stored, sizeof stored);
    if (stored != size && !failed(store->error)) {
        fail(store->error, "it was written by a build of reshare with another layout");
    }
}

bool store_finish(Store *store) {
    if (!store->restoring) {
        write_frame(store);
    }
    Frame last;
    frame_take(&store->unread_frames, &last); /* empty, after a payload that was just full */
    if (store->unread_frames.length + store->unread_payload.length > 0 && !failed(store->error)) {
        fail_damaged(store);
    }
    buffer_free(&store->payload);
    buffer_free(&store->frame);
    return !failed(store->error);
}

void store_bytes(Store *store, void *bytes, size_t size) {
    agree_on_size(store, size);
    copy(store, bytes, size);
}

void *store_items(Store *store, void *items, size_t *count, size_t *capacity, size_t item_size) {
    agree_on_size(store, item_size);
    copy(store, count, sizeof *count);
    if (store->restoring) {
        if (*count > (store->unread_payload.length + store->unread_frames.length) / item_size) {
            fail(store->error, "cut short at offset %zu", store->file.length);
            *count = 0;
        }
        *capacity = *count;
        items = g_malloc_n(*count, item_size);
    }
    if (items) {
        copy(store, items, *count * item_size);
    }
    return items;
}

void store_map(Store *store, Map *map) {
    size_t slot_count = map->slots ? (size_t)map->mask + 1 : 0;
    store_value(store, &map->count);
    map->slots = store_items(store, map->slots, &slot_count, &(size_t){0}, sizeof *map->slots);
    map->mask = slot_count > 0 ? (uint32_t)slot_count - 1 : 0;
}

void store_names(Store *store, Names *names) {
    store_array(store, &names->bytes);
    store_array(store, &names->ends);
    names->slots =
        store_items(store, names->slots, &names->slot_count, &(size_t){0}, sizeof *names->slots);
}
