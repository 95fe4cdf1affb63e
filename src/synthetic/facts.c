#include "synthetic/facts.h"

#include "base/notice.h"
#include "base/times.h"
#include "synthetic/prose.h"

enum { ARTICLE_SENTENCES = 12 };

static Random add_title(const World *world, Id story, Buffer *scratch) {
    Random random = world_random(world, DRAW_ARTICLE, story);
    scratch->count = 0;
    prose_add_sentence(scratch, &random, world->tales[story].topic, world->tales[story].angry);
    return random;
}

/* A fake article wanders from its topic after its opening. */
Event fact_story(const World *world, Id story, Buffer *scratch) {
    const Tale *tale = &world->tales[story];
    Random random = add_title(world, story, scratch);
    size_t title_length = scratch->count;
    for (int i = 0; i < ARTICLE_SENTENCES; i++) {
        bool wanders = i >= 5 && random_unit(&random) < (tale->fake ? 0.6 : 0.15);
        uint32_t topic = wanders ? random_below(&random, TOPIC_COUNT) : tale->topic;
        bool angry = random_unit(&random) < (tale->angry ? 0.7 : 0.1);
        prose_add_sentence(scratch, &random, topic, angry);
    }
    Event event = event_blank(EVENT_STORY);
    event.story = story;
    event.time = tale->time;
    event.title = (Text){scratch->items, title_length};
    event.text = text_after(buffer_text(scratch), title_length + 1);
    event.label = text_of(label_name(tale->fake ? LABEL_FAKE : LABEL_REAL));
    return event;
}

Event fact_profile(const World *world, Id user) {
    const Citizen *citizen = &world->citizens[user];
    Random random = world_random(world, DRAW_PROFILE, user);
    Event event = event_blank(EVENT_PROFILE);
    event.user = user;
    event.profile.followers =
        (double)citizen->followers.count + round(2.0 * world->recipe.lurkers * citizen->popularity);
    event.profile.following = (double)citizen->followees.count;
    event.profile.posts = roundf(2000 * citizen->activity * random_factor(&random, 0.8));
    event.profile.likes = roundf(1000 * random_factor(&random, 1.2));
    event.profile.verified = citizen->followers.count > 10 * (size_t)world->recipe.follows;
    event.profile.protected = 0;
    event.profile.created = WORLD_START - (100.0 + random_below(&random, 3000)) * DAY;
    return event;
}

Event fact_post(const World *world, Id user, uint32_t number, Buffer *scratch) {
    const Citizen *citizen = &world->citizens[user];
    Random random = world_random(world, DRAW_POST, (uint64_t)user * POSTS_EACH + number);
    uint32_t topic =
        random_unit(&random) < 0.7 ? citizen->topic : random_below(&random, TOPIC_COUNT);
    bool angry = random_unit(&random) < citizen->temper;
    scratch->count = 0;
    prose_add_sentence(scratch, &random, topic, angry);
    Event event = event_blank(EVENT_POST);
    event.user = user;
    event.time = WORLD_START - (double)(POSTS_EACH - number) * DAY + random_below(&random, DAY);
    event.text = buffer_text(scratch);
    return event;
}

Event fact_share(const World *world, size_t place, Buffer *scratch) {
    const Retelling *share = &world->shares.items[place];
    add_title(world, share->story, scratch);
    Event event = event_blank(EVENT_SHARE);
    event.time = share->time;
    event.user = share->user;
    event.story = share->story;
    event.source = share->original != NO_ID ? world->shares.items[share->original].user : NO_ID;
    event.text = buffer_text(scratch);
    return event;
}

static bool visit_people(const World *world, FactVisitor visit, void *context, Error *error) {
    Indices followers = {0};
    Event follow = event_blank(EVENT_FOLLOW);
    for (Id user = 0; user < world->recipe.users && !failed(error); user++) {
        bool shares = world->citizens[user].shares;
        Event profile = fact_profile(world, user);
        world_followers(world, user, &followers);
        follow.source = user;
        for (size_t i = 0; i < followers.count && !failed(error); i++) {
            follow.user = followers.items[i];
            if (shares ||
                (follow.user < world->recipe.users && world->citizens[follow.user].shares)) {
                visit(context, &follow, error);
            }
        }
        if (shares && !failed(error)) {
            visit(context, &profile, error);
        }
        progress_step("Writing users", user + 1, world->recipe.users);
    }
    array_free(&followers);
    return !failed(error);
}

/* A dated fact, by its type and its number among those. */
typedef struct {
    double time;
    EventType type;
    uint32_t number;
} Dated;

static Event dated_fact(const World *world, Dated dated, Buffer *scratch) {
    if (dated.type == EVENT_POST) {
        return fact_post(world, dated.number / POSTS_EACH, dated.number % POSTS_EACH, scratch);
    }
    return dated.type == EVENT_STORY ? fact_story(world, dated.number, scratch)
                                     : fact_share(world, dated.number, scratch);
}

static int by_time(const void *a, const void *b) {
    const Dated *first = a;
    const Dated *second = b;
    return (first->time > second->time) - (first->time < second->time);
}

bool facts_visit(const World *world, FactVisitor visit, void *context, Error *error) {
    g_auto(Buffer) scratch = {0};
    g_autoptr(GArray) dated = g_array_new(false, false, sizeof(Dated));
    for (uint32_t post = 0; post < world->recipe.users * POSTS_EACH; post++) {
        Dated fact = {0, EVENT_POST, post};
        if (world->citizens[post / POSTS_EACH].shares) {
            fact.time = dated_fact(world, fact, &scratch).time;
            g_array_append_val(dated, fact);
        }
        progress_step("Dating posts", post, (size_t)world->recipe.users * POSTS_EACH);
    }
    for (Id story = 0; story < world->recipe.stories; story++) {
        g_array_append_vals(dated, &(Dated){world->tales[story].time, EVENT_STORY, story}, 1);
    }
    for (uint32_t place = 0; place < world->shares.count; place++) {
        Dated fact = {world->shares.items[place].time, EVENT_SHARE, place};
        g_array_append_val(dated, fact);
    }
    g_array_sort(dated, by_time);
    visit_people(world, visit, context, error);
    for (guint i = 0; i < dated->len && !failed(error); i++) {
        Event event = dated_fact(world, g_array_index(dated, Dated, i), &scratch);
        visit(context, &event, error);
        progress_step("Writing posts and shares", i + 1, dated->len);
    }
    return !failed(error);
}
