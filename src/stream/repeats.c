#include "stream/repeats.h"

#include "base/random.h"

static uint64_t hash_field(const Field *field, const Event *event, const Catalog *catalog) {
    const void *value = field_in(field, event);
    switch (field->kind) {
    case KIND_USER:
        return text_hash(names_text(&catalog->users, *(const Id *)value));
    case KIND_STORY:
        return text_hash(names_text(&catalog->stories, *(const Id *)value));
    case KIND_ID:
    case KIND_TEXT:
        return text_hash(*(const Text *)value);
    default:
        return text_hash((Text){value, sizeof(double)});
    }
}

static bool names_subject(const Field *field, const Event *event) {
    return field->kind == KIND_STORY || field->kind == KIND_ID ||
           (field->kind == KIND_USER && event->id.length == 0);
}

bool event_is_repeat(Recent *seen, const Event *event, const Catalog *catalog) {
    uint64_t content = event->type;
    uint64_t subject =
        event->type == EVENT_UNFOLLOW && event->id.length == 0 ? EVENT_FOLLOW : content;
    for (FieldSet left = fields_of_event(event); left;) {
        size_t i = field_take(&left);
        uint64_t hash = hash_field(&event_fields[i], event, catalog) + i;
        content = random_mix(content + hash);
        subject = names_subject(&event_fields[i], event) ? random_mix(subject + hash) : subject;
    }
    for (size_t i = 0; i < event->custom_count; i++) {
        const CustomValue *custom = &event->custom[i];
        content += random_mix(text_hash(names_text(&catalog->columns, custom->column)) +
                              text_hash((Text){(const char *)&custom->value, sizeof(float)}));
    }
    if (event->id.length > 0 || isfinite(event_moment(event))) {
        return !recent_add(seen, event->id.length > 0 ? subject : content);
    }
    Text word = {(const char *)&content, sizeof content};
    Text last_word;
    if (recent_find(seen, subject, &last_word) && text_equal(word, last_word)) {
        return true;
    }
    recent_put(seen, subject, word);
    return false;
}
