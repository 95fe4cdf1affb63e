#include "forecast/apprentice.h"

bool apprentice_start(Apprentice *apprentice, const Timeline *timeline, double until, uint64_t seed,
                      Error *error) {
    apprentice->lesson.random = random_stream(seed, 1);
    return cascades_read(&apprentice->cascades, timeline, until, error);
}

void apprentice_see(void *apprentice, const History *history, const Share *share) {
    Apprentice *own = apprentice;
    uint32_t place = cascades_find(&own->cascades, share->story);
    const Turns *turns = place != NO_ID ? &own->cascades.list.items[place].turns : NULL;
    if (turns && share->position + 1 < turns->count) {
        Prefix prefix = {share->story, turns->items, share->position + 1, history->shares.count};
        ranker_lesson_offer(&own->lesson, history, &prefix, own->cascades.shares);
    }
}

void apprentice_free(Apprentice *apprentice) {
    cascades_free(&apprentice->cascades);
    ranker_lesson_free(&apprentice->lesson);
}
