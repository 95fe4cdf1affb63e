#include "stream/event_codec.h"

/* An event starts with a word that has a bit for each field present, then these. */
enum { HAS_CUSTOM = 1 << FIELD_COUNT, TYPE_SHIFT = FIELD_COUNT + 1 };

static void add_counted(Buffer *out, const void *items, size_t count, size_t item_size) {
    uint32_t stored = (uint32_t)count;
    buffer_add(out, &stored, sizeof stored);
    buffer_add(out, items, count * item_size);
}

void event_encode(Buffer *out, const Event *event) {
    FieldSet fields = fields_of_event(event);
    uint32_t head =
        fields | (event->custom_count ? HAS_CUSTOM : 0) | (uint32_t)event->type << TYPE_SHIFT;
    buffer_add(out, &head, sizeof head);
    while (fields) {
        const Field *field = &event_fields[field_take(&fields)];
        const void *value = field_in(field, event);
        if (field->kind == KIND_USER || field->kind == KIND_STORY) {
            buffer_add(out, value, sizeof(Id));
        } else if (field->kind == KIND_ID || field->kind == KIND_TEXT) {
            add_counted(out, ((const Text *)value)->bytes, ((const Text *)value)->length, 1);
        } else {
            buffer_add(out, value, sizeof(double));
        }
    }
    if (event->custom_count > 0) {
        add_counted(out, event->custom, event->custom_count, sizeof *event->custom);
    }
}

static inline void take(Text *bytes, void *value, size_t size) {
    memcpy(value, bytes->bytes, size);
    *bytes = text_after(*bytes, size);
}

static inline uint32_t take_word(Text *bytes) {
    uint32_t word;
    take(bytes, &word, sizeof word);
    return word;
}

EventType event_peek_type(Text bytes) {
    return (EventType)(take_word(&bytes) >> TYPE_SHIFT);
}

void event_decode(Text *bytes, Event *event, CustomValues *custom) {
    uint32_t head = take_word(bytes);
    *event = blank_event;
    event->type = (EventType)(head >> TYPE_SHIFT);
    for (FieldSet fields = head & (HAS_CUSTOM - 1); fields;) {
        const Field *field = &event_fields[field_take(&fields)];
        void *value = field_in(field, event);
        if (field->kind == KIND_USER || field->kind == KIND_STORY) {
            take(bytes, value, sizeof(Id));
        } else if (field->kind == KIND_ID || field->kind == KIND_TEXT) {
            size_t length = take_word(bytes);
            *(Text *)value = (Text){bytes->bytes, length};
            *bytes = text_after(*bytes, length);
        } else {
            take(bytes, value, sizeof(double));
        }
    }
    custom->count = head & HAS_CUSTOM ? take_word(bytes) : 0;
    if (custom->count > 0) {
        array_reserve(custom, custom->count);
        take(bytes, custom->items, custom->count * sizeof *custom->items);
        event->custom = custom->items;
        event->custom_count = custom->count;
    }
}
