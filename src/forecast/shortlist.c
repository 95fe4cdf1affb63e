#include "forecast/shortlist.h"

#include "base/order.h"
#include "features/ties.h"

enum {
    TURNS = 48,            /* sharers looked at */
    STORIES_PER_TURN = 32, /* other stories of each */
    NEIGHBOURS = 128,      /* followers of each, and followees */
    RELATIVES = 64,        /* other stories walked */
    AHEAD = 16,            /* sharers there after the anchor */
    BEHIND = 8,            /* and before it */
    ACTIVE = 96,           /* shares of any story on each side of now */
};

/* What is left of a sharer's weight after each later turn. */
static const float SLOW_FADE = 0.98F, QUICK_FADE = 0.6F;

/* Distances, in shares, at which another story's weight halves. */
static const float NEAR = 2000, NEARER = 50;

#define HAS_SHARED (NO_ID - 1) /* in place_of, while the list is filled */

Stretch shares_around(const Indices *shares, size_t now, size_t limit, size_t *past) {
    bool all_past = shares->count == 0 || shares->items[shares->count - 1] < now;
    *past = all_past ? shares->count : count_while(i, shares->count, shares->items[i] < now);
    size_t end = MIN(shares->count, MAX(*past + limit / 2, limit));
    return (Stretch){end - MIN(end, limit), end};
}

/* NULL if the user has shared the story. */
static inline Clues *enter(Shortlist *list, Id user) {
    uint32_t *place = &list->place_of.items[user];
    if (*place == NO_ID) {
        *place = (uint32_t)list->users.count;
        array_push(&list->users, user);
        array_push(&list->clues, (Clues){0});
    }
    return *place != HAS_SHARED ? &list->clues.items[*place] : NULL;
}

static inline Id user_of(const History *history, const Share *share) {
    return history->people.items[share->person].user;
}

/* The turns that are looked at are the latest ones and, as the last of them, the first. */
static size_t turn_at(const Prefix *prefix, size_t back) {
    return back + 1 < TURNS ? prefix->count - 1 - back : 0;
}

static void add_relatives(Shortlist *list, const History *history, const Prefix *prefix,
                          size_t back) {
    size_t turn = turn_at(prefix, back), past;
    Id person = history_actor(history, prefix->turns[turn].user);
    if (person == NO_ID) {
        return;
    }
    const Indices *shares = &history->people.items[person].shares;
    Stretch stretch = shares_around(shares, prefix->now, STORIES_PER_TURN, &past);
    /* Someone who shares everything says less about a story. */
    float slow = powf(SLOW_FADE, (float)back) / sqrtf((float)shares->count);
    float quick = powf(QUICK_FADE, (float)back);
    for (size_t i = stretch.first; i < stretch.end; i++) {
        const Share *share = &history->shares.items[shares->items[i]];
        if (share->story == prefix->story) {
            continue;
        }
        uint32_t *place = &list->relative_of.items[share->story];
        if (*place == NO_ID) {
            *place = (uint32_t)list->relatives.count;
            array_push(&list->relatives,
                       (Relative){.anchor = share, .back = prefix->count - 1 - turn});
        }
        Relative *relative = &list->relatives.items[*place];
        relative->common += slow;
        relative->close += quick;
        relative->count++;
        relative->same_root |= turn == 0 && share->position == 0;
    }
}

/* Several views of how alike the stories are. The first decides which stories are walked. */
static void measure_likeness(const History *history, const Prefix *prefix, const Relative *relative,
                             float *likeness) {
    float size = (float)history->stories.items[relative->anchor->story].shares.count;
    float apart = fabsf((float)(relative->anchor - history->shares.items) - (float)prefix->now);
    float near = 1 / (1 + apart / NEAR), nearer = 1 / (1 + apart / NEARER);
    float common = relative->common, close = relative->close;
    float exact =
        (float)relative->count / (float)MAX(relative->anchor->position + 1, prefix->count);
    likeness[0] = close * close * common * near;
    likeness[1] = relative->back == 0 ? 1 : 0;
    likeness[2] = common / sqrtf(size);
    likeness[3] = common * common * common * common;
    likeness[4] = close * close * close * close;
    likeness[5] = common * close * nearer;
    likeness[6] = exact * exact * near;
    likeness[7] = relative->same_root ? near : 0;
}

static inline void add_clue(Clues *clues, Place place, float weight, const float *likeness) {
#pragma omp simd
    for (size_t i = 0; i < LIKENESS_COUNT; i++) {
        clues->stories[place][i] += weight * likeness[i];
    }
}

/* One relative's walk. */
typedef struct {
    float likeness[LIKENESS_COUNT];
    const Indices *shares;
    double start;
    double now; /* there, if the anchors are laid on each other */
    float age;  /* of the story being ranked for */
} Visit;

/* Lists the sharer at a position of the relative. NULL if they have shared this story. */
static inline Clues *visit_sharer(Shortlist *list, const History *history, const Visit *visit,
                                  size_t position) {
    const Share *share = &history->shares.items[visit->shares->items[position]];
    Clues *clues = enter(list, user_of(history, share));
    if (clues) {
        float delay = (float)MAX(share->time - visit->start, 0) + 1;
        float lag = (float)fabs(share->time - visit->now);
        add_clue(clues, PLACE_LAG, 1 / sqrtf(1 + lag), visit->likeness);
        add_clue(clues, PLACE_ANY, 1, visit->likeness);
        add_clue(clues, PLACE_DUE, MIN(visit->age, delay) / MAX(visit->age, delay),
                 visit->likeness);
    }
    return clues;
}

/* Lists those who came after and before the anchor. The nearest who are still to share count most.
 */
VECTOR_CLONES static void walk_relative(Shortlist *list, const History *history,
                                        const Prefix *prefix, const Relative *relative) {
    Visit visit = {.shares = &history->stories.items[relative->anchor->story].shares};
    visit.start = history->shares.items[visit.shares->items[0]].time;
    visit.age = (float)MAX(prefix->turns[prefix->count - 1].time - prefix->turns[0].time, 0) + 1;
    const Turn *last = &prefix->turns[prefix->count - 1];
    visit.now = relative->anchor->time + (last->time - (last - relative->back)->time);
    measure_likeness(history, prefix, relative, visit.likeness);
    for (size_t i = 0; i < LIKENESS_COUNT; i++) {
        list->likeness[i] += visit.likeness[i];
    }
    size_t anchor = relative->anchor->position;
    float passed = 0;
    for (size_t i = anchor + 1; i < MIN(visit.shares->count, anchor + 1 + AHEAD); i++) {
        Clues *clues = visit_sharer(list, history, &visit, i);
        if (clues) {
            passed++;
            add_clue(clues, PLACE_NEXT, 1 / (passed * passed), visit.likeness);
            add_clue(clues, PLACE_AFTER, 4 / (3 + passed), visit.likeness);
        }
    }
    passed = 0;
    for (size_t i = anchor; i-- > anchor - MIN(anchor, BEHIND);) {
        Clues *clues = visit_sharer(list, history, &visit, i);
        if (clues) {
            passed++;
            add_clue(clues, PLACE_BEFORE, 1 / passed, visit.likeness);
        }
    }
}

static void walk_likest_relatives(Shortlist *list, const History *history, const Prefix *prefix) {
    size_t count = list->relatives.count;
    g_autofree float *unlikeness = g_new(float, count + 1);
    for (size_t i = 0; i < count; i++) {
        float likeness[LIKENESS_COUNT];
        measure_likeness(history, prefix, &list->relatives.items[i], likeness);
        unlikeness[i] = -likeness[0];
        list->relative_of.items[list->relatives.items[i].anchor->story] = NO_ID;
    }
    g_autofree uint32_t *order = sorted_order(unlikeness, count);
    for (size_t i = 0; i < MIN(count, RELATIVES); i++) {
        walk_relative(list, history, prefix, &list->relatives.items[order[i]]);
    }
}

/* Whether two users are yet to share a story in common. */
static bool is_untried(const History *history, Id followee, Id follower) {
    Id from = history_actor(history, followee), to = history_actor(history, follower);
    const Tie *tie = from != NO_ID && to != NO_ID ? tie_between(history, from, to) : NULL;
    return !tie || tie->both == 0;
}

static void add_neighbours(Shortlist *list, const History *history, Id sharer, size_t back,
                           Side side) {
    Neighbours neighbours = neighbours_of(&history->graph, sharer, side);
    float degree = (float)follower_graph_degree(&history->graph, sharer, side);
    float late = 1 / ((float)(back + 1) * sqrtf(degree));
    Id user;
    for (size_t i = 0; i < NEIGHBOURS && neighbours_next(&neighbours, &user); i++) {
        Clues *clues = enter(list, user);
        if (clues) {
            bool untried = side == SIDE_FOLLOWERS ? is_untried(history, sharer, user)
                                                  : is_untried(history, user, sharer);
            float *links = clues->follows[side];
            links[LINK_ANY] += 1;
            links[LINK_LATE] += late;
            links[LINK_UNTRIED] += untried ? 1 : 0;
            links[LINK_LATE_UNTRIED] += untried ? late : 0;
        }
    }
}

static void mark_sharers(Shortlist *list, const Prefix *prefix, uint32_t mark) {
    for (size_t i = 0; i < prefix->count; i++) {
        list->place_of.items[prefix->turns[i].user] = mark;
    }
}

static void clear(Shortlist *list, const History *history) {
    for (size_t i = 0; i < list->users.count; i++) {
        list->place_of.items[list->users.items[i]] = NO_ID;
    }
    list->users.count = list->clues.count = list->relatives.count = 0;
    memset(list->likeness, 0, sizeof list->likeness);
    array_slot(&list->place_of, names_count(&history->catalog->users), NO_ID);
    array_slot(&list->relative_of, history->stories.count, NO_ID);
}

void shortlist_fill(Shortlist *list, const History *history, const Prefix *prefix) {
    clear(list, history);
    mark_sharers(list, prefix, HAS_SHARED);
    for (size_t back = 0; back < MIN(prefix->count, TURNS); back++) {
        add_relatives(list, history, prefix, back);
        Id sharer = prefix->turns[turn_at(prefix, back)].user;
        add_neighbours(list, history, sharer, back, SIDE_FOLLOWERS);
        add_neighbours(list, history, sharer, back, SIDE_FOLLOWEES);
    }
    walk_likest_relatives(list, history, prefix);
    size_t end = MIN(history->shares.count, prefix->now + ACTIVE);
    for (size_t i = prefix->now - MIN(prefix->now, ACTIVE); i < end; i++) {
        if (history->shares.items[i].story != prefix->story) {
            enter(list, user_of(history, &history->shares.items[i]));
        }
    }
    mark_sharers(list, prefix, NO_ID);
}

void shortlist_free(Shortlist *list) {
    array_free(&list->users);
    array_free(&list->clues);
    array_free(&list->place_of);
    array_free(&list->relative_of);
    array_free(&list->relatives);
}
