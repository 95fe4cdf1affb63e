/* Puts events in order, in bounded memory. Add them with their keys, seal, then read them any
 * number of times. Events with equal keys keep the order in which they were added. */
#pragma once

#include "base/sorter.h"
#include "stream/event_codec.h"

/* Starts as {.sorter = sorter_new(...)}. */
typedef struct {
    Sorter *sorter;
    size_t count, tie_count; /* events; the follows and unfollows among them */
    SortKey key;
    Buffer batch; /* neighbours with one key share a record, so a follow list sorts as one */
    bool of_ties; /* a batch has only follows and unfollows, or none */
} Spool;

bool spool_add(Spool *spool, SortKey key, const Event *event, Error *error);
bool spool_seal(Spool *spool, Error *error);
void spool_free(Spool *spool);

typedef struct {
    SorterCursor *records;
    Text batch;
    CustomValues custom;
    bool without_ties; /* passes over follows and unfollows, a batch at a time */
} SpoolCursor;

SpoolCursor spool_open(const Spool *spool);

/* The next event, valid until the next call. False at the end and on failure. */
bool spool_next(SpoolCursor *cursor, Event *event, Error *error);

void spool_close(SpoolCursor *cursor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SpoolCursor, spool_close)
