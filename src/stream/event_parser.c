#include "stream/event_parser.h"

enum { CUSTOM_COLUMN_LIMIT = 2000 };

void event_parser_free(EventParser *parser) {
    array_free(&parser->custom);
}

static bool read_text(const Scalar *value, char *digits, Text *text, Error *error) {
    if (value->kind == SCALAR_NESTED) {
        return fail(error, "a list or a map is not a text");
    }
    if (value->kind == SCALAR_TEXT) {
        *text = value->text;
        return true;
    }
    if (value->kind == SCALAR_BOOLEAN) {
        *text = text_of(value->number != 0 ? "true" : "false");
    } else if (isfinite(value->number)) {
        *text = (Text){digits, (size_t)(number_write_exact(digits, value->number) - digits)};
    }
    return true;
}

static bool read_name(const Scalar *value, char *digits, Names *names, Id *id, Error *error) {
    Text name;
    if (!scalar_id(value, digits, &name, error)) {
        return false;
    }
    *id = name.length > 0 ? names_add(names, name) : NO_ID;
    return true;
}

static bool defer_follower(EventParser *parser, const Scalar *value, char *digits, Event *event,
                           Error *error) {
    bool good = scalar_id(value, digits, &parser->follower, error);
    event->user = good && parser->follower.length > 0 ? DEFERRED_ID : NO_ID;
    return good;
}

static bool read_field(EventParser *parser, size_t index, Event *event, Error *error) {
    const Scalar *value = &parser->values[index];
    char *digits = parser->digits[index];
    void *target = field_in(&event_fields[index], event);
    switch (event_fields[index].kind) {
    case KIND_MOMENT:
        return scalar_time(value, target, error);
    case KIND_USER:
        if (parser->defers_followers && is_tie(event->type) && target == &event->user) {
            return defer_follower(parser, value, digits, event, error);
        }
        return read_name(value, digits, &parser->catalog->users, target, error);
    case KIND_STORY:
        return read_name(value, digits, &parser->catalog->stories, target, error);
    case KIND_ID:
        return scalar_id(value, digits, target, error);
    case KIND_TEXT:
        return read_text(value, digits, target, error);
    default:
        return scalar_number(value, target, error);
    }
}

bool event_from_values(EventParser *parser, EventType type, Event *event, Error *error) {
    *event = blank_event;
    event->type = type;
    for (FieldSet left = fields_of_type(type); left;) {
        size_t i = field_take(&left);
        const Field *field = &event_fields[i];
        if (parser->values[i].kind != SCALAR_ABSENT && !read_field(parser, i, event, error)) {
            return fail_at(error, "%s", field->key);
        }
        if (field_is_required(field, type) && !field_is_set(field, event)) {
            return fail(error, "a %s needs a %s", event_type_names[type], field->key);
        }
    }
    if (type == EVENT_PROFILE || type == EVENT_STORY) {
        event->custom = parser->custom.items;
        event->custom_count = parser->custom.count;
    }
    return true;
}

static void start_record(EventParser *parser) {
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        parser->values[i].kind = SCALAR_ABSENT;
    }
    parser->custom.count = 0;
}

static bool add_custom(EventParser *parser, Text key, Scalar value, Error *error) {
    Names *columns = &parser->catalog->columns;
    double number;
    if (!scalar_number(&value, &number, error)) {
        return fail_at(error, "custom.%.*s", TEXT_SHOWN(key));
    }
    if (names_count(columns) >= CUSTOM_COLUMN_LIMIT && names_find(columns, key) == NO_ID) {
        return fail(error, "there are more custom keys than the limit of %d", CUSTOM_COLUMN_LIMIT);
    }
    if (!isnan(number)) {
        array_push(&parser->custom, (CustomValue){names_add(columns, key), (float)number});
    }
    return true;
}

static bool finish_record(EventParser *parser, Text type_name, Event *event, Error *error) {
    int type = text_choice(type_name, event_type_names, EVENT_TYPE_COUNT);
    if (type_name.length == 0) {
        return fail(error, "an event is a map with a \"type\"");
    }
    if (type < 0) {
        return fail(error, "there is no event type \"%.*s\"", TEXT_SHOWN(type_name));
    }
    return event_from_values(parser, (EventType)type, event, error);
}

bool event_from_json(EventParser *parser, JsonValue object, Event *event, Error *error) {
    start_record(parser);
    Text type = {0};
    JsonValue custom = {0};
    Text key;
    JsonValue value;
    for (JsonCursor members = json_members(object); json_next_member(&members, &key, &value);) {
        int field = field_find(key);
        if (field >= 0) {
            parser->values[field] = json_scalar(value);
        } else if (text_equal(key, text_of("type"))) {
            type = json_scalar(value).text;
        } else if (text_equal(key, text_of("custom"))) {
            custom = value;
        }
    }
    for (JsonCursor members = json_members(custom); json_next_member(&members, &key, &value);) {
        if (!add_custom(parser, key, json_scalar(value), error)) {
            return false;
        }
    }
    return finish_record(parser, type, event, error);
}

static bool is_utf8(Text text) {
    return text.length == 0 || g_utf8_validate_len(text.bytes, text.length, NULL);
}

bool event_from_packed(EventParser *parser, Packed map, Event *event, Error *error) {
    start_record(parser);
    Text key;
    for (size_t i = 0; i < packed_entry_count(map); i++) {
        Packed value = packed_entry(map, i, &key);
        int field = field_find(key);
        if (field >= 0) {
            parser->values[field] = packed_scalar(value);
            if (!is_utf8(parser->values[field].text)) {
                return fail(error, "%s: the text is not UTF-8", event_fields[field].key);
            }
        }
    }
    Packed custom = packed_member(map, "custom");
    for (size_t i = 0; i < packed_entry_count(custom); i++) {
        Packed value = packed_entry(custom, i, &key);
        if (!is_utf8(key)) {
            return fail(error, "custom: a key is not UTF-8");
        }
        if (!add_custom(parser, key, packed_scalar(value), error)) {
            return false;
        }
    }
    return finish_record(parser, packed_text(map, "type"), event, error);
}

bool starts_packed_map(unsigned char first) {
    return (first & 0xF0) == 0x80 || first == 0xDE || first == 0xDF;
}
