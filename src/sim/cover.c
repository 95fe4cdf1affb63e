#include "sim/cover.h"

#include "base/cluster.h"
#include "base/notice.h"

/* A number of sets that hold one user. */
typedef struct {
    Id user;
    uint32_t sets;
} Holding;

/* A user's gain is the number of sets, not yet covered, that hold them. */
typedef struct {
    Adjacency members, holders; /* from sets to users, and back */
    uint32_t *gains;
    uint32_t *with_gain; /* users by their gain */
    uint32_t top;        /* no gain is greater */
    Id cursor;           /* no user before it has the gain `top` */
    bool *covered, *chosen;
    uint32_t *losses;       /* for each user, of the sets being covered; else 0 */
    ARRAY(Holding) changes; /* summed by user, which leaves the ranks little to exchange */
} Cover;

static void count_gains(Cover *cover, uint32_t users) {
    for (Id user = 0; user < users; user++) {
        uint32_t sets = adjacency_degree(&cover->holders, user);
        if (sets > 0) {
            array_push(&cover->changes, (Holding){user, sets});
        }
    }
    cluster_join(&cover->changes);
    for (size_t i = 0; i < cover->changes.count; i++) {
        uint32_t gain = cover->gains[cover->changes.items[i].user] += cover->changes.items[i].sets;
        cover->top = MAX(cover->top, gain);
    }
    array_free(&cover->changes);
    cover->with_gain = g_new0(uint32_t, cover->top + 1);
    for (Id user = 0; user < users; user++) {
        cover->with_gain[cover->gains[user]]++;
    }
}

static Cover cover_new(const ReverseSets *sets, uint32_t users) {
    uint32_t count = (uint32_t)sets->sizes.count;
    Cover cover = {.members = {count, (uint32_t)sets->members.count, g_new(uint32_t, count + 1),
                               sets->members.items},
                   .gains = g_new0(uint32_t, users),
                   .covered = g_new0(bool, count + 1),
                   .chosen = g_new0(bool, users),
                   .losses = g_new0(uint32_t, users)};
    cover.members.starts[0] = 0;
    for (uint32_t set = 0; set < count; set++) {
        cover.members.starts[set + 1] = cover.members.starts[set] + sets->sizes.items[set];
    }
    cover.holders = adjacency_reverse(&cover.members, users, NULL, NULL);
    count_gains(&cover, users);
    return cover;
}

static void cover_free(Cover *cover) {
    g_free(cover->members.starts);
    adjacency_free(&cover->holders);
    g_free(cover->gains);
    g_free(cover->with_gain);
    g_free(cover->covered);
    g_free(cover->chosen);
    g_free(cover->losses);
    array_free(&cover->changes);
}

static Id best_user(Cover *cover) {
    for (; cover->with_gain[cover->top] == 0; cover->top--) {
        cover->cursor = 0;
    }
    while (cover->gains[cover->cursor] != cover->top || cover->chosen[cover->cursor]) {
        cover->cursor++;
    }
    return cover->cursor;
}

static void cover_set(Cover *cover, uint32_t set) {
    const Adjacency *members = &cover->members;
    cover->covered[set] = true;
    for (uint32_t i = members->starts[set]; i < members->starts[set + 1]; i++) {
        if (cover->losses[members->targets[i]]++ == 0) {
            array_push(&cover->changes, (Holding){members->targets[i], 0});
        }
    }
}

static void take_user(Cover *cover, Id user) {
    cover->chosen[user] = true;
    cover->changes.count = 0;
    for (uint32_t i = cover->holders.starts[user]; i < cover->holders.starts[user + 1]; i++) {
        if (!cover->covered[cover->holders.targets[i]]) {
            cover_set(cover, cover->holders.targets[i]);
        }
    }
    for (size_t i = 0; i < cover->changes.count; i++) {
        Holding *loss = &cover->changes.items[i];
        loss->sets = cover->losses[loss->user];
        cover->losses[loss->user] = 0;
    }
    cluster_join(&cover->changes);
    for (size_t i = 0; i < cover->changes.count; i++) {
        Holding loss = cover->changes.items[i];
        cover->with_gain[cover->gains[loss.user]]--;
        cover->gains[loss.user] -= loss.sets;
        cover->with_gain[cover->gains[loss.user]]++;
    }
}

static uint64_t greatest_gains(const Cover *cover, uint32_t count) {
    uint64_t sum = 0;
    for (uint32_t gain = cover->top; gain > 0 && count > 0; gain--) {
        uint32_t taken = MIN(count, cover->with_gain[gain]);
        sum += (uint64_t)taken * gain;
        count -= taken;
    }
    return sum;
}

Coverage cover_greedily(const ReverseSets *sets, uint32_t nodes, uint32_t k, Id *users) {
    Cover cover = cover_new(sets, nodes);
    uint64_t covered = 0;
    uint64_t total = cluster_sum(sets->sizes.count);
    uint64_t ceiling = MIN(total, greatest_gains(&cover, k));
    for (uint32_t i = 0; i < k; i++) {
        progress("Covering the sets", i, k);
        users[i] = best_user(&cover);
        covered += cover.top;
        take_user(&cover, users[i]);
        ceiling = MIN(ceiling, covered + greatest_gains(&cover, k));
    }
    cover_free(&cover);
    return (Coverage){(double)covered, (double)ceiling};
}
