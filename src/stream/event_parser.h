/* Turns a JSON object, a msgpack map or a table's row into an event, by the schema in event.h. An
 * event is valid until its parser's next use, and while the values that it came from last. */
#pragma once

#include "base/json_reader.h"
#include "base/pack.h"
#include "stream/event.h"

/* Stands for the id of `follower` below. */
#define DEFERRED_ID (NO_ID - 1)

/* Starts as {.catalog = ...}. */
typedef struct {
    Catalog *catalog;
    bool defers_followers; /* the caller looks up the name of who follows or unfollows */
    Text follower;
    Scalar values[FIELD_COUNT]; /* by position in event_fields */
    ARRAY(CustomValue) custom;
    char digits[FIELD_COUNT][NUMBER_ROOM]; /* of ids and texts that came as numbers */
} EventParser;

void event_parser_free(EventParser *parser);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EventParser, event_parser_free)

/* For a caller that has filled `values` and `custom` itself. */
bool event_from_values(EventParser *parser, EventType type, Event *event, Error *error);

bool event_from_json(EventParser *parser, JsonValue object, Event *event, Error *error);
bool event_from_packed(EventParser *parser, Packed map, Event *event, Error *error);

/* Whether bytes that start so are msgpack events, not JSON. */
bool starts_packed_map(unsigned char first);
