/* Learns to rank next sharers from a History that the caller builds anyway, which spares a second
 * copy of the follower graph. Start it, show it each first share, and give its lesson to
 * ranker_fit(). */
#pragma once

#include "forecast/ranker.h"

/* Starts as {0}. */
typedef struct {
    Cascades cascades;
    RankerLesson lesson;
} Apprentice;

/* Reads the outcomes up to the moment `until`. Nothing later is learnt from. */
bool apprentice_start(Apprentice *apprentice, const Timeline *timeline, double until, uint64_t seed,
                      Error *error);

/* `share` is the latest of `history`. */
void apprentice_see(void *apprentice, const History *history, const Share *share);

void apprentice_free(Apprentice *apprentice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Apprentice, apprentice_free)
