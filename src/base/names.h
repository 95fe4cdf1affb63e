/* A table that numbers strings 0, 1, 2... in the order first seen. Ids from the outside become
 * these numbers once, at the door. A name costs its bytes plus about 20. Starts as {0}. */
#pragma once

#include "base/text.h"

typedef uint32_t Id;
#define NO_ID UINT32_MAX

typedef struct {
    uint32_t hash;
    Id id_plus_one; /* 0 in a free slot */
} NameSlot;

typedef struct {
    Buffer bytes;       /* every name, each followed by a NUL */
    ARRAY(size_t) ends; /* where each name's bytes end, NUL included */
    NameSlot *slots;
    size_t slot_count; /* a power of two */
} Names;

/* The name's number, which is new if the name is. */
Id names_add(Names *names, Text name);

/* The name's number, or NO_ID. O(names) once the table is closed. */
Id names_find(const Names *names, Text name);

static inline size_t names_count(const Names *names) {
    return names->ends.count;
}

/* Valid until the next names_add(). A NUL follows the bytes. */
static inline Text names_text(const Names *names, Id id) {
    size_t start = id > 0 ? names->ends.items[id - 1] : 0;
    return (Text){names->bytes.items + start, names->ends.items[id] - start - 1};
}

/* Gives back the memory for looking names up, about half of all. No name may be added after. */
void names_close(Names *names);

/* Empties the table. A small one keeps its memory. */
void names_clear(Names *names);

void names_free(Names *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Names, names_free)

typedef struct {
    size_t length;
    uint32_t hash;
    Id id;
} QueuedName;

/* Among millions of names, adding one is mostly a wait for memory. Those of a queue wait together.
 * Queue some tens or thousands, add them, read their ids, and clear it. Starts as {0}. */
typedef struct {
    QueuedName *items;
    size_t count, capacity;
    Buffer bytes;
} NameQueue;

void names_queue(const Names *names, NameQueue *queue, Text name);
void names_add_queued(Names *names, NameQueue *queue);

static inline void name_queue_clear(NameQueue *queue) {
    queue->count = queue->bytes.count = 0;
}

void name_queue_free(NameQueue *queue);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NameQueue, name_queue_free)
