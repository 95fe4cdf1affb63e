#include "base/names.h"

enum { FIRST_SLOT_COUNT = 16 };

/* The slot that holds `name`, or else the free one where it belongs. */
static NameSlot *find_slot(const Names *names, Text name, uint32_t hash) {
    size_t mask = names->slot_count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        NameSlot *slot = &names->slots[at];
        if (slot->id_plus_one == 0 ||
            (slot->hash == hash && text_equal(names_text(names, slot->id_plus_one - 1), name))) {
            return slot;
        }
    }
}

static void double_slots(Names *names) {
    g_assert(names->slots || names_count(names) == 0);
    size_t slot_count = MAX(FIRST_SLOT_COUNT, names->slot_count * 2);
    NameSlot *slots = g_new0(NameSlot, slot_count);
    for (size_t i = 0; i < names->slot_count; i++) {
        if (names->slots[i].id_plus_one == 0) {
            continue;
        }
        size_t at = names->slots[i].hash & (slot_count - 1);
        while (slots[at].id_plus_one != 0) {
            at = (at + 1) & (slot_count - 1);
        }
        slots[at] = names->slots[i];
    }
    g_free(names->slots);
    names->slots = slots;
    names->slot_count = slot_count;
}

static Id add_hashed(Names *names, Text name, uint32_t hash) {
    if (names_count(names) * 4 >= names->slot_count * 3) {
        double_slots(names);
    }
    NameSlot *slot = find_slot(names, name, hash);
    if (slot->id_plus_one == 0) {
        buffer_add_text(&names->bytes, name);
        array_push(&names->bytes, '\0');
        array_push(&names->ends, names->bytes.count);
        *slot = (NameSlot){hash, (Id)names_count(names)};
    }
    return slot->id_plus_one - 1;
}

Id names_add(Names *names, Text name) {
    return add_hashed(names, name, (uint32_t)text_hash(name));
}

static const NameSlot *home_slot(const Names *names, uint32_t hash) {
    static const NameSlot none;
    return names->slots ? &names->slots[hash & (names->slot_count - 1)] : &none;
}

void names_queue(const Names *names, NameQueue *queue, Text name) {
    uint32_t hash = (uint32_t)text_hash(name);
    __builtin_prefetch(home_slot(names, hash));
    buffer_add_text(&queue->bytes, name);
    array_push(queue, (QueuedName){name.length, hash, NO_ID});
}

void names_add_queued(Names *names, NameQueue *queue) {
    for (size_t i = 0; i < queue->count; i++) {
        const NameSlot *slot = home_slot(names, queue->items[i].hash);
        if (slot->hash == queue->items[i].hash && slot->id_plus_one > 0) {
            __builtin_prefetch(names_text(names, slot->id_plus_one - 1).bytes);
        }
    }
    Text rest = buffer_text(&queue->bytes);
    for (size_t i = 0; i < queue->count; i++) {
        QueuedName *name = &queue->items[i];
        name->id = add_hashed(names, (Text){rest.bytes, name->length}, name->hash);
        rest = text_after(rest, name->length);
    }
}

void name_queue_free(NameQueue *queue) {
    buffer_free(&queue->bytes);
    array_free(queue);
}

Id names_find(const Names *names, Text name) {
    if (names->slot_count > 0) {
        return find_slot(names, name, (uint32_t)text_hash(name))->id_plus_one - 1;
    }
    for (Id id = 0; id < names_count(names); id++) {
        if (text_equal(names_text(names, id), name)) {
            return id;
        }
    }
    return NO_ID;
}

void names_close(Names *names) {
    g_clear_pointer(&names->slots, g_free);
    names->slot_count = 0;
}

void names_clear(Names *names) {
    if (names->slot_count > FIRST_SLOT_COUNT) {
        names_free(names);
    } else if (names_count(names) > 0) {
        memset(names->slots, 0, names->slot_count * sizeof *names->slots);
        names->bytes.count = names->ends.count = 0;
    }
}

void names_free(Names *names) {
    array_free(&names->bytes);
    array_free(&names->ends);
    g_free(names->slots);
    *names = (Names){0};
}
