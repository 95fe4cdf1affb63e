/* Reads JSON, on simdjson. A value lives until its parser's next json_parse(). Asking a value for
 * what it does not have gives an absent value, so lookups chain without checks between them. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#include "base/scalar.h"

typedef struct JsonParser JsonParser;

/* Opaque. All zero when absent. */
typedef struct {
    const void *document;
    size_t position;
} JsonValue;

/* Opaque: a place in a list or an object. */
typedef struct {
    JsonValue at, end;
} JsonCursor;

JsonParser *json_parser_new(void);
void json_parser_free(JsonParser *parser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JsonParser, json_parser_free)

/* Also takes what base/json_repair.h mends. */
bool json_parse(JsonParser *parser, Text text, JsonValue *root, Error *error);

bool json_is_object(JsonValue value);
bool json_is_list(JsonValue value);

JsonValue json_member(JsonValue value, const char *key);

/* null and "" are absent. */
Scalar json_scalar(JsonValue value);

JsonCursor json_items(JsonValue list);
bool json_next_item(JsonCursor *cursor, JsonValue *item);

JsonCursor json_members(JsonValue value);
bool json_next_member(JsonCursor *cursor, Text *key, JsonValue *value);

/* Whether there is a value other than null or "". */
static inline bool json_has(JsonValue value) {
    return json_scalar(value).kind != SCALAR_ABSENT;
}

/* The member `key` if that has a value, or else the other. */
static inline JsonValue json_either(JsonValue object, const char *key, const char *other_key) {
    JsonValue value = json_member(object, key);
    return json_has(value) ? value : json_member(object, other_key);
}

/* A member's text; empty if it is anything else. */
static inline Text json_text(JsonValue object, const char *key) {
    return json_scalar(json_member(object, key)).text;
}

G_END_DECLS
