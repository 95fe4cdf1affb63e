#include "features/ties.h"

#include "base/order.h"

Tie *tie_between(const History *history, Id followee, Id follower) {
    uint32_t position = map_get(&history->tie_of, pair_key(followee, follower));
    return position != MAP_ABSENT ? &history->people.items[followee].audience.items[position]
                                  : NULL;
}

static void count_later_share(const History *history, Tie *tie, Id followee_user,
                              const Share *earlier, const Share *later) {
    float delay = (float)MAX(later->time - earlier->time, 0);
    tie->recent_after = tie_recent(history, tie, later->time) + 1;
    tie->last_after = tie->after == 0 ? later->time : MAX(tie->last_after, later->time);
    tie->after++;
    tie->after_delays += delay;
    if (later->via == followee_user) {
        tie->via++;
        tie->via_delays += delay;
    }
}

/* Counts the stories that two users shared before they had a tie. */
static void count_past(const History *history, const Person *followee, const Person *follower,
                       Tie *tie) {
    bool by_follower = follower->shares.count <= followee->shares.count;
    const Indices *shares = by_follower ? &follower->shares : &followee->shares;
    Id other_user = by_follower ? followee->user : follower->user;
    for (size_t i = 0; i < shares->count; i++) {
        const Share *own = &history->shares.items[shares->items[i]];
        const Share *other = history_share_by(history, own->story, other_user);
        if (!other) {
            continue;
        }
        const Share *followees = by_follower ? other : own;
        const Share *followers = by_follower ? own : other;
        tie->both++;
        if (followees->position < followers->position) {
            count_later_share(history, tie, followee->user, followees, followers);
        }
    }
}

static void add_tie(History *history, Id followee, Id follower) {
    Person *from = &history->people.items[followee];
    Person *to = &history->people.items[follower];
    Tie *reverse = tie_between(history, follower, followee);
    Tie tie = {.follower = follower, .mutual = reverse != NULL};
    if (reverse) {
        reverse->mutual = true;
    }
    count_past(history, from, to, &tie);
    map_add(&history->tie_of, pair_key(followee, follower), (uint32_t)from->audience.count);
    array_push(&from->audience, tie);
    array_push(&to->followees, followee);
}

void ties_follow(History *history, Id follower_user, Id followee_user) {
    if (!follower_graph_add(&history->graph, follower_user, followee_user)) {
        return;
    }
    Id follower = history_actor(history, follower_user);
    Id followee = follower != NO_ID ? history_actor(history, followee_user) : NO_ID;
    if (followee != NO_ID) {
        add_tie(history, followee, follower);
    }
}

void ties_unfollow(History *history, Id follower_user, Id followee_user) {
    Id follower = history_actor(history, follower_user);
    Id followee = history_actor(history, followee_user);
    if (!follower_graph_remove(&history->graph, follower_user, followee_user) ||
        follower == NO_ID || followee == NO_ID) {
        return;
    }
    Person *from = &history->people.items[followee];
    Tie *tie = tie_between(history, followee, follower);
    if (tie->mutual) {
        tie_between(history, follower, followee)->mutual = false;
    }
    *tie = from->audience.items[--from->audience.count];
    map_probe(&history->tie_of, pair_key(followee, tie->follower))->value =
        (uint32_t)(tie - from->audience.items);
    map_remove(&history->tie_of, pair_key(followee, follower));
    Indices *followees = &history->people.items[follower].followees;
    for (size_t i = 0; i < followees->count; i++) {
        if (followees->items[i] == followee) {
            followees->items[i] = followees->items[--followees->count];
        }
    }
}

/* The ties go in the order of first shares, which is the same in whatever order follows came. */
static void wake_side(History *history, Id person, Side side) {
    Indices vertices = {0};
    Neighbours list = neighbours_of(&history->graph, history->people.items[person].user, side);
    for (Id user; neighbours_next(&list, &user);) {
        Id actor = history_actor(history, user);
        if (actor != NO_ID) {
            array_push(&vertices, history->people.items[actor].vertex);
        }
    }
    sort_indices(vertices.items, vertices.count);
    for (size_t i = 0; i < vertices.count; i++) {
        Id other = history->actors.items[vertices.items[i]];
        add_tie(history, side == SIDE_FOLLOWERS ? person : other,
                side == SIDE_FOLLOWERS ? other : person);
    }
    array_free(&vertices);
}

void ties_wake(History *history, Id person) {
    wake_side(history, person, SIDE_FOLLOWERS);
    wake_side(history, person, SIDE_FOLLOWEES);
}

static void credit(History *history, const Share *earlier, const Share *share) {
    Tie *tie = earlier ? tie_between(history, earlier->person, share->person) : NULL;
    if (tie) {
        tie->both++;
        count_later_share(history, tie, history->people.items[earlier->person].user, earlier,
                          share);
    }
}

void ties_credit(History *history, const Share *share) {
    const Indices *followees = &history->people.items[share->person].followees;
    const Indices *shares = &history->stories.items[share->story].shares;
    if (shares->count < followees->count) {
        for (size_t i = 0; i < shares->count; i++) {
            credit(history, &history->shares.items[shares->items[i]], share);
        }
        return;
    }
    for (size_t i = 0; i < followees->count; i++) {
        Id user = history->people.items[followees->items[i]].user;
        credit(history, history_share_by(history, share->story, user), share);
    }
}
