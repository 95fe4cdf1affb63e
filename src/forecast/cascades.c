#include "forecast/cascades.h"

#include "base/order.h"

static void add_share(Cascades *cascades, const Event *share) {
    uint32_t *place = array_slot(&cascades->place_of, share->story, NO_ID);
    if (*place == NO_ID) {
        *place = (uint32_t)cascades->list.count;
        array_push(&cascades->list, (Cascade){.story = share->story});
    }
    array_push(&cascades->list.items[*place].turns, (Turn){share->user, event_moment(share)});
    cascades->shares++;
    cascades->end = event_moment(share);
}

bool cascades_read(Cascades *cascades, const Timeline *timeline, double until, Error *error) {
    g_auto(Map) shared = {0};
    g_auto(TimelineCursor) cursor = timeline_open_without_ties(timeline);
    Event event;
    while (timeline_next(&cursor, &event, error) && event_moment(&event) <= until) {
        if (event.type == EVENT_SHARE && map_add(&shared, pair_key(event.story, event.user), 0)) {
            add_share(cascades, &event);
        }
    }
    return !failed(error);
}

void cascades_select(Cascades *cascades, size_t least, size_t most, size_t length) {
    size_t kept = 0;
    cascades->shares = 0;
    for (size_t i = 0; i < cascades->list.count; i++) {
        Cascade cascade = cascades->list.items[i];
        bool keep = cascade.turns.count >= least && cascade.turns.count <= most;
        cascades->place_of.items[cascade.story] = keep ? (uint32_t)kept : NO_ID;
        if (keep) {
            cascade.turns.count = MIN(cascade.turns.count, length);
            cascades->shares += cascade.turns.count;
            cascades->list.items[kept++] = cascade;
        } else {
            array_free(&cascade.turns);
        }
    }
    cascades->list.count = kept;
}

void cascades_free(Cascades *cascades) {
    for (size_t i = 0; i < cascades->list.count; i++) {
        array_free(&cascades->list.items[i].turns);
    }
    array_free(&cascades->list);
    array_free(&cascades->place_of);
}

size_t cascade_size_at(const Cascade *cascade, double time) {
    return count_while(i, cascade->turns.count, cascade->turns.items[i].time <= time);
}
