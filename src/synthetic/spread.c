#include "synthetic/spread.h"

#include "base/map.h"
#include "base/notice.h"
#include "base/times.h"

static const double OUTSIDE_SHARERS = 8; /* of an average story */
static const double RESHARES_EACH = 1.1; /* that a share of a fresh story causes, on average */
static const double FADING_SECONDS = 6 * HOUR;
static const double USUAL_DELAY = HOUR;

typedef struct {
    World *world;
    Id story;
    Random random;
    GSequence *due; /* of Retelling, by time */
} Cascade;

static double by_cause(const World *world, Cause cause, double factor) {
    return world->recipe.causes & cause ? factor : 1;
}

/* 1 on average. */
static double liking(const World *world, const Citizen *citizen, const Tale *tale) {
    double agreement = tale->angry ? citizen->temper : 1 - citizen->temper;
    return by_cause(world, CAUSE_INTEREST, citizen->topic == tale->topic ? 4.5 : 0.5) *
           by_cause(world, CAUSE_LANGUAGE, 4 * pow(agreement, 3));
}

static double reshare_chance(const World *world, const Retelling *share, Id follower) {
    const Citizen *citizen = &world->citizens[follower];
    const Tale *tale = &world->tales[share->story];
    Random tie = world_random(world, DRAW_TIE, pair_key(share->user, follower));
    return RESHARES_EACH / world->recipe.follows * liking(world, citizen, tale) *
           by_cause(world, CAUSE_TIE, random_factor(&tie, 1.1)) *
           by_cause(world, CAUSE_ACTIVITY, citizen->activity) *
           by_cause(world, CAUSE_APPEAL, tale->appeal) *
           exp((tale->time - share->time) / FADING_SECONDS);
}

static int by_time(const void *a, const void *b, G_GNUC_UNUSED void *context) {
    const Retelling *first = a;
    const Retelling *second = b;
    return (first->time > second->time) - (first->time < second->time);
}

static void schedule(Cascade *cascade, Id user, double after, uint32_t original) {
    double delay = USUAL_DELAY * cascade->world->citizens[user].slowness *
                   random_factor(&cascade->random, 1.2);
    Retelling share = {after + ceil(delay), user, cascade->story, original};
    g_sequence_insert_sorted(cascade->due, g_memdup2(&share, sizeof share), by_time, NULL);
}

/* As on Twitter, only an original can be retweeted; who saw a retweet writes a tweet of their own.
 */
static void add_share(Cascade *cascade, Retelling share) {
    World *world = cascade->world;
    uint32_t original = share.original == NO_ID ? (uint32_t)world->shares.count : NO_ID;
    array_push(&world->shares, share);
    world->citizens[share.user].shares = true;
    const Indices *followers = &world->citizens[share.user].followers;
    for (size_t i = 0; i < followers->count; i++) {
        if (random_unit(&cascade->random) < reshare_chance(world, &share, followers->items[i])) {
            schedule(cascade, followers->items[i], share.time, original);
        }
    }
}

static void spread_story(World *world, Id story, const Doubles *activity) {
    const Tale *tale = &world->tales[story];
    g_autoptr(GSequence) due = g_sequence_new(g_free);
    Cascade cascade = {world, story, world_random(world, DRAW_SPREAD, story), due};
    for (long left = 1 + lround(OUTSIDE_SHARERS * by_cause(world, CAUSE_APPEAL, tale->appeal)),
              tries = 0;
         left > 0; tries++) {
        Id user = random_weighted(&cascade.random, activity);
        if (random_unit(&cascade.random) * 4 < liking(world, &world->citizens[user], tale) ||
            tries > 1000) {
            schedule(&cascade, user, tale->time, NO_ID);
            left--;
        }
    }
    g_auto(Map) sharers = {0};
    while (!g_sequence_is_empty(due)) {
        Retelling share = *(const Retelling *)g_sequence_get(g_sequence_get_begin_iter(due));
        g_sequence_remove(g_sequence_get_begin_iter(due));
        if (map_add(&sharers, share.user, 0)) {
            add_share(&cascade, share);
        }
    }
}

void spread_stories(World *world) {
    Doubles activity = {0};
    double total = 0;
    for (Id user = 0; user < world->recipe.users; user++) {
        total += by_cause(world, CAUSE_ACTIVITY, world->citizens[user].activity);
        array_push(&activity, total);
    }
    for (Id story = 0; story < world->recipe.stories; story++) {
        spread_story(world, story, &activity);
        progress("Spreading stories", story + 1, world->recipe.stories);
    }
    array_free(&activity);
}
