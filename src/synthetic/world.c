#include "synthetic/world.h"

#include "base/map.h"
#include "base/notice.h"
#include "base/order.h"
#include "base/times.h"
#include "synthetic/spread.h"

const char *const cause_names[] = {"tie", "interest", "activity", "appeal", "language", NULL};

enum { FIRST_USER_ID = 100000, SPAN_DAYS = 60 };

uint32_t random_weighted(Random *random, const Doubles *sums) {
    double target = random_unit(random) * sums->items[sums->count - 1];
    return (uint32_t)count_while(i, sums->count - 1, sums->items[i] <= target);
}

/* Popularity has a Pareto tail, which the degrees inherit. */
static Citizen make_citizen(const World *world, Id user) {
    Random random = world_random(world, DRAW_USER, user);
    Citizen citizen = {.topic = random_below(&random, TOPIC_COUNT)};
    citizen.activity = random_factor(&random, 0.9);
    citizen.temper = (float)random_unit(&random);
    citizen.slowness = random_factor(&random, 1.2);
    citizen.popularity = (float)MIN(exp(random_exponential(&random) / 1.6), 300);
    return citizen;
}

/* A followee of another topic gets a second draw, so people lean toward their own. */
static void make_follows(World *world, Id user, const Doubles *popularity) {
    Random random = world_random(world, DRAW_FOLLOWS, user);
    Citizen *follower = &world->citizens[user];
    long tries = lroundf((float)world->recipe.follows * random_factor(&random, 0.7));
    g_auto(Map) followed = {0};
    for (long i = 0; i < tries; i++) {
        Id followee = random_weighted(&random, popularity);
        if (world->citizens[followee].topic != follower->topic) {
            followee = random_weighted(&random, popularity);
        }
        if (followee != user && map_add(&followed, followee, 0)) {
            array_push(&follower->followees, followee);
            array_push(&world->citizens[followee].followers, user);
        }
    }
}

static void make_people(World *world) {
    Doubles popularity = {0};
    double total = 0;
    for (Id user = 0; user < world->recipe.users; user++) {
        world->citizens[user] = make_citizen(world, user);
        total += world->citizens[user].popularity;
        array_push(&popularity, total);
    }
    for (Id user = 0; user < world->recipe.users; user++) {
        world->citizens[user].popularity /= (float)total;
        make_follows(world, user, &popularity);
        progress_step("Making follows", user + 1, world->recipe.users);
    }
    array_free(&popularity);
}

static Tale make_tale(const World *world, Id story) {
    Random random = world_random(world, DRAW_STORY, story);
    Tale tale = {.topic = random_below(&random, TOPIC_COUNT)};
    tale.appeal = random_factor(&random, 0.6);
    tale.fake = random_unit(&random) < 0.4;
    tale.angry = random_unit(&random) < (tale.fake ? 0.8 : 0.3);
    tale.time = WORLD_START +
                floor((story + random_unit(&random)) / world->recipe.stories * SPAN_DAYS * DAY);
    return tale;
}

static void add_names(Names *names, const char *prefix, size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char name[32];
        g_snprintf(name, sizeof name, "%s%zu", prefix, first + i);
        names_add(names, text_of(name));
        progress_step("Making names", i + 1, count);
    }
}

World *world_new(const Recipe *recipe) {
    World *world = g_new0(World, 1);
    world->recipe = *recipe;
    world->citizens = g_new0(Citizen, recipe->users);
    world->tales = g_new0(Tale, recipe->stories);
    add_names(&world->catalog.users, "", FIRST_USER_ID, (size_t)recipe->users + recipe->lurkers);
    add_names(&world->catalog.stories, "story", 1, recipe->stories);
    make_people(world);
    for (Id story = 0; story < recipe->stories; story++) {
        world->tales[story] = make_tale(world, story);
    }
    spread_stories(world);
    return world;
}

void world_free(World *world) {
    for (Id user = 0; user < world->recipe.users; user++) {
        array_free(&world->citizens[user].followers);
        array_free(&world->citizens[user].followees);
    }
    g_free(world->citizens);
    g_free(world->tales);
    array_free(&world->shares);
    catalog_free(&world->catalog);
    g_free(world);
}

void world_followers(const World *world, Id user, Indices *followers) {
    const Citizen *citizen = &world->citizens[user];
    followers->count = 0;
    for (size_t i = 0; i < citizen->followers.count; i++) {
        array_push(followers, citizen->followers.items[i]);
    }
    uint32_t lurkers = world->recipe.lurkers;
    Random random = world_random(world, DRAW_LURKERS, user);
    size_t count = (size_t)(2.0 * lurkers * citizen->popularity + random_unit(&random));
    uint32_t first = random_below(&random, lurkers);
    for (size_t i = 0; i < MIN(count, lurkers); i++) {
        array_push(followers, world->recipe.users + (Id)((first + i) % lurkers));
    }
}
