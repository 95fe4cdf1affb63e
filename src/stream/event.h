/* The one kind of record that every reader yields, and the schema by which it is read and written.
 */
#pragma once

#include <math.h>

#include "base/label.h"
#include "base/names.h"

typedef enum {
    EVENT_SHARE,
    EVENT_FOLLOW,
    EVENT_UNFOLLOW,
    EVENT_STORY,
    EVENT_PROFILE,
    EVENT_POST,
    EVENT_REPLY,
    EVENT_TYPE_COUNT
} EventType;

extern const char *const event_type_names[EVENT_TYPE_COUNT];

/* Each is NaN when unknown. */
typedef struct {
    double followers, following, posts, likes, verified, protected, created, age;
} Profile;

/* A number of the user's own, on a profile or a story. */
typedef struct {
    Id column;
    float value;
} CustomValue;

/* What an event does not say is NaN, NO_ID or empty. Its texts are borrowed. */
typedef struct {
    EventType type;
    double time;
    double known; /* when a crawled fact enters the stream */
    Id user;      /* who acts; the follower of a follow */
    Id source;    /* the `via` of a share; the followee of a follow */
    Id story;
    Text id;
    Text text; /* also a profile's bio */
    Text title, url, label, gender;
    Profile profile;
    const CustomValue *custom;
    size_t custom_count;
} Event;

/* Copying this is several times as fast as the compiler's way of clearing an Event. */
extern const Event blank_event;

static inline Event event_blank(EventType type) {
    Event event = blank_event;
    event.type = type;
    return event;
}

/* Whether it is a follow or an unfollow, as nearly all events of a crawl are. */
static inline bool is_tie(EventType type) {
    return type == EVENT_FOLLOW || type == EVENT_UNFOLLOW;
}

/* When the event enters the stream: minus infinity if it is undated. */
static inline double event_moment(const Event *event) {
    if (!isnan(event->known)) {
        return event->known;
    }
    return isnan(event->time) ? -INFINITY : event->time;
}

static inline bool event_is_crawled(const Event *event) {
    return !isnan(event->known);
}

/* The names behind the ids of events. Ids depend on the order of reading, so no result may depend
 * on their values. Starts as {0}. */
typedef struct {
    Names users, stories, columns;
} Catalog;

void catalog_free(Catalog *catalog);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Catalog, catalog_free)

typedef enum {
    KIND_MOMENT,
    KIND_NUMBER,
    KIND_TRUTH,
    KIND_USER,
    KIND_STORY,
    KIND_ID,
    KIND_TEXT
} Kind;

/* A key of the event format. */
typedef struct {
    const char *key;
    const char *headers; /* what a table may call it, best first */
    Kind kind;
    size_t offset;     /* in Event */
    unsigned types;    /* a bit for each type of event that may have it */
    unsigned required; /* a bit for each that must */
} Field;

enum { FIELD_COUNT = 22 };
extern const Field event_fields[FIELD_COUNT];

/* The position of a key in event_fields, or -1. */
int field_find(Text key);

static inline bool field_applies(const Field *field, EventType type) {
    return field->types >> type & 1;
}

static inline bool field_is_required(const Field *field, EventType type) {
    return field->required >> type & 1;
}

/* The address of a double, an Id or a Text, by the field's kind. */
static inline void *field_in(const Field *field, const Event *event) {
    return (char *)event + field->offset;
}

static inline bool field_is_set(const Field *field, const Event *event) {
    if (!field_applies(field, event->type)) {
        return false;
    }
    switch (field->kind) {
    case KIND_USER:
    case KIND_STORY:
        return *(Id *)field_in(field, event) != NO_ID;
    case KIND_ID:
    case KIND_TEXT:
        return ((Text *)field_in(field, event))->length > 0;
    default:
        return !isnan(*(double *)field_in(field, event));
    }
}

/* A bit for each position in event_fields. */
typedef uint32_t FieldSet;

/* Those that an event of this type may have. */
FieldSet fields_of_type(EventType type);

/* Those that the event has. */
FieldSet fields_of_event(const Event *event);

/* Removes the first of a set that is not empty, and returns its position. */
static inline size_t field_take(FieldSet *fields) {
    size_t first = (size_t)__builtin_ctz(*fields);
    *fields &= *fields - 1;
    return first;
}
