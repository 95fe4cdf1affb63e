/* Each story's first shares, whole: the outcomes that forecasts learn from and are judged by. */
#pragma once

#include "base/error.h"
#include "stream/timeline.h"

typedef struct {
    Id user;
    double time; /* when it entered the stream, since no History has it before then */
} Turn;

typedef ARRAY(Turn) Turns;

typedef struct {
    Id story;
    Turns turns; /* at least one */
} Cascade;

/* Starts as {0}. */
typedef struct {
    ARRAY(Cascade) list; /* in the order of their first shares */
    Indices place_of;    /* by story; NO_ID if nobody shared it */
    size_t shares;
    double end; /* the time of the last share */
} Cascades;

/* Takes the shares up to the moment `until`. */
bool cascades_read(Cascades *cascades, const Timeline *timeline, double until, Error *error);

/* Keeps those with `least` to `most` sharers, and of each its first `length`. */
void cascades_select(Cascades *cascades, size_t least, size_t most, size_t length);

void cascades_free(Cascades *cascades);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cascades, cascades_free)

static inline uint32_t cascades_find(const Cascades *cascades, Id story) {
    return story < cascades->place_of.count ? cascades->place_of.items[story] : NO_ID;
}

static inline double cascade_start(const Cascade *cascade) {
    return cascade->turns.items[0].time;
}

/* How many had shared by `time`, that moment included. */
size_t cascade_size_at(const Cascade *cascade, double time);
