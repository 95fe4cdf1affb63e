#include "stream/spool.h"

enum { BATCH_SIZE = 32 * 1024 };

static bool end_batch(Spool *spool, Error *error) {
    Text batch = buffer_text(&spool->batch);
    spool->batch.count = 0;
    return batch.length == 0 || sorter_add(spool->sorter, spool->key, batch, error);
}

bool spool_add(Spool *spool, SortKey key, const Event *event, Error *error) {
    bool same = key.time == spool->key.time && key.rank == spool->key.rank &&
                key.stage == spool->key.stage && is_tie(event->type) == spool->of_ties;
    if ((!same || spool->batch.count >= BATCH_SIZE) && !end_batch(spool, error)) {
        return false;
    }
    spool->count++;
    spool->tie_count += is_tie(event->type);
    spool->key = key;
    spool->of_ties = is_tie(event->type);
    event_encode(&spool->batch, event);
    return true;
}

bool spool_seal(Spool *spool, Error *error) {
    bool good = end_batch(spool, error);
    sorter_seal(spool->sorter);
    return good;
}

void spool_free(Spool *spool) {
    g_clear_pointer(&spool->sorter, sorter_free);
    array_free(&spool->batch);
}

SpoolCursor spool_open(const Spool *spool) {
    return (SpoolCursor){.records = sorter_open(spool->sorter)};
}

bool spool_next(SpoolCursor *cursor, Event *event, Error *error) {
    while (cursor->batch.length == 0) {
        if (!sorter_next(cursor->records, &cursor->batch, error)) {
            return false;
        }
        if (cursor->without_ties && is_tie(event_peek_type(cursor->batch))) {
            cursor->batch.length = 0;
        }
    }
    event_decode(&cursor->batch, event, &cursor->custom);
    return true;
}

void spool_close(SpoolCursor *cursor) {
    g_clear_pointer(&cursor->records, sorter_close);
    array_free(&cursor->custom);
}
