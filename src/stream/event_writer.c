#include "stream/event_writer.h"

#include "base/json_writer.h"
#include "base/pack.h"

typedef struct {
    void (*text)(Buffer *out, const char *key, Text text);
    void (*number)(Buffer *out, const char *key, double number);
    void (*truth)(Buffer *out, const char *key, bool truth);
} Syntax;

static void write_field(Buffer *out, const Syntax *syntax, const Field *field, const Event *event,
                        const Catalog *catalog) {
    const void *value = field_in(field, event);
    switch (field->kind) {
    case KIND_USER:
        syntax->text(out, field->key, names_text(&catalog->users, *(const Id *)value));
        break;
    case KIND_STORY:
        syntax->text(out, field->key, names_text(&catalog->stories, *(const Id *)value));
        break;
    case KIND_ID:
    case KIND_TEXT:
        syntax->text(out, field->key, *(const Text *)value);
        break;
    case KIND_TRUTH:
        syntax->truth(out, field->key, *(const double *)value != 0);
        break;
    default:
        syntax->number(out, field->key, *(const double *)value);
    }
}

static void write_fields(Buffer *out, const Syntax *syntax, const Event *event,
                         const Catalog *catalog, const char *origin) {
    syntax->text(out, "type", text_of(event_type_names[event->type]));
    if (origin) {
        syntax->text(out, ORIGIN_KEY, text_of(origin));
    }
    for (FieldSet left = fields_of_event(event); left;) {
        write_field(out, syntax, &event_fields[field_take(&left)], event, catalog);
    }
}

static void write_custom(Buffer *out, const Syntax *syntax, const Event *event,
                         const Catalog *catalog) {
    for (size_t i = 0; i < event->custom_count; i++) {
        const CustomValue *custom = &event->custom[i];
        syntax->number(out, names_text(&catalog->columns, custom->column).bytes, custom->value);
    }
}

static void write_json(Buffer *out, const Event *event, const Catalog *catalog,
                       const char *origin) {
    static const Syntax json = {json_add_text, json_add_exact, json_add_truth};
    json_open_object(out, NULL);
    write_fields(out, &json, event, catalog, origin);
    if (event->custom_count > 0) {
        json_open_object(out, "custom");
        write_custom(out, &json, event, catalog);
        json_close_object(out);
    }
    json_close_line(out);
}

static void write_packed(Buffer *out, const Event *event, const Catalog *catalog,
                         const char *origin) {
    static const Syntax packed = {pack_text, pack_number, pack_truth};
    size_t fields = (size_t)__builtin_popcount(fields_of_event(event));
    pack_map(out, NULL, 1 + fields + (event->custom_count > 0) + (origin != NULL));
    write_fields(out, &packed, event, catalog, origin);
    if (event->custom_count > 0) {
        pack_map(out, "custom", event->custom_count);
        write_custom(out, &packed, event, catalog);
    }
}

void event_write(Buffer *out, const Event *event, const Catalog *catalog, bool packed,
                 const char *origin) {
    (packed ? write_packed : write_json)(out, event, catalog, origin);
}

void event_write_json(Buffer *out, const Event *event, const Catalog *catalog) {
    write_json(out, event, catalog, NULL);
}
